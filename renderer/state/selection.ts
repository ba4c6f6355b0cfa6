import { create } from 'zustand';
import { getDocument, useDocumentStore } from './document.ts';

export interface Selection {
  kind: 'goal' | 'zone';
  index: number;
}

/** The goal or the zone whose details are open, and on which commands act. */
export const useSelection = create<{ selection: Selection | null }>(() => ({ selection: null }));

export function select(selection: Selection | null): void {
  useSelection.setState({ selection });
}

export function useSelected(kind: Selection['kind']): number | null {
  return useSelection(({ selection }) => (selection?.kind === kind ? selection.index : null));
}

export function getSelected(kind: Selection['kind']): number | null {
  const { selection } = useSelection.getState();
  return selection?.kind === kind ? selection.index : null;
}

function countOf(kind: Selection['kind']): number {
  const { goals, zones } = getDocument().mission;
  return (kind === 'goal' ? goals : zones).length;
}

// Another mission, or an undo, may take away what was selected.
useDocumentStore.subscribe(({ document }, before) => {
  const { selection } = useSelection.getState();
  if (!selection) return;
  if (document?.terrain !== before.document?.terrain || selection.index >= countOf(selection.kind))
    select(null);
});
