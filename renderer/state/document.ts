import { create } from 'zustand';
import type { Mission } from '#app/mission/mission.ts';
import type { Terrain } from '#app/terrain/terrain.ts';

/** The open mission with its terrain. The two change together, or not at all. */
export interface MissionDocument {
  mission: Mission;
  terrain: Terrain;
  path: string | null;
  /** The mission as it was opened or last saved. Null for one that was recovered, or given another DEM. */
  saved: Mission | null;
}

export const useDocumentStore = create<{ document: MissionDocument | null }>(() => ({ document: null }));

function required(document: MissionDocument | null): MissionDocument {
  if (!document) throw new Error('No mission is open.');
  return document;
}

/** For the workspace, which exists only once a mission is open. */
export function useDocument<Slice>(select: (document: MissionDocument) => Slice): Slice {
  return useDocumentStore(({ document }) => select(required(document)));
}

export function hasMission(): boolean {
  return useDocumentStore.getState().document !== null;
}

export function getDocument(): MissionDocument {
  return required(useDocumentStore.getState().document);
}

export function updateDocument(change: Partial<MissionDocument>): void {
  useDocumentStore.setState({ document: { ...getDocument(), ...change } });
}

/** Whether two missions lead to the same run, as they do if only their names and pictures differ. */
export function isSameMission(first: Mission, second: Mission): boolean {
  const keyOf = (mission: Mission): string => JSON.stringify({ ...mission, name: '', orthophoto: undefined });
  return first === second || keyOf(first) === keyOf(second);
}

export function isUnsaved(document: MissionDocument | null): boolean {
  return document !== null && JSON.stringify(document.mission) !== JSON.stringify(document.saved);
}
