import { useWindowEvent } from '@mantine/hooks';
import { Redo2, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { REDO, UNDO } from '../commands/editCommands.ts';
import { closeStep, useHistory } from '../state/history.ts';

const BEFORE_HANDLERS = { capture: true };

/** A step is all that one gesture edits: a press and its drag, a held key, a choice from a list, or leaving a field. */
function useGesturesAsSteps(): void {
  useWindowEvent('pointerdown', closeStep, BEFORE_HANDLERS);
  useWindowEvent('change', closeStep, BEFORE_HANDLERS);
  useWindowEvent('keydown', ({ repeat }) => repeat || closeStep(), BEFORE_HANDLERS);
  // A press elsewhere first makes a field apply its text, which is not part of what the press goes on to do.
  useWindowEvent('focusout', ({ target }) => target instanceof HTMLInputElement && closeStep());
}

export function UndoButtons(): ReactElement {
  const canUndo = useHistory(({ past }) => past.length > 0);
  const canRedo = useHistory(({ future }) => future.length > 0);
  useGesturesAsSteps();
  return (
    <>
      <CommandButton command={UNDO} icon={Undo2} disabled={!canUndo} />
      <CommandButton command={REDO} icon={Redo2} disabled={!canRedo} />
    </>
  );
}
