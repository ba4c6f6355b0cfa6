import { useEffect, useState } from 'react';
import { create } from 'zustand';
import type { DemFile } from '#app/mission/mission.ts';
import type { Answer } from '#app/planner/calls.ts';
import type { DemPreview } from '#app/planner/demPreview.ts';
import { askPlanner } from '../connection/connection.ts';
import { isRunOpen, useDrive } from '../drive/live.ts';
import { getDocument, updateDocument, useDocumentStore } from '../state/document.ts';
import { editMission } from '../state/edits.ts';
import { dismissFailure, reportFailure, valueOrReport } from '../state/prompts.ts';
import { useResults } from '../state/results.ts';
import { NO_HOVER, NO_SELECTION, useHover, useView } from '../state/view.ts';

/** The dialog is open on the mission's own DEM. */
export const useRescaling = create<{ isOpen: boolean }>(() => ({ isOpen: false }));

export function showRescaling(isOpen: boolean): void {
  useRescaling.setState({ isOpen });
}

useDocumentStore.subscribe(
  ({ document }, before) => document?.terrain !== before.document?.terrain && showRescaling(false),
);

/** The newest preview, which stays on screen until that of the newest figures comes. */
export function usePreview(file: DemFile): { answer?: Answer<DemPreview>; isStale: boolean } {
  const [known, setKnown] = useState<{ file: DemFile; answer: Answer<DemPreview> }>();
  useEffect(() => {
    let isWanted = true;
    void askPlanner('previewDem', file).then((answer) => isWanted && setKnown({ file, answer }));
    return () => void (isWanted = false);
  }, [file]);
  return { answer: known?.answer, isStale: known?.file !== file };
}

function isHeldByRun(): boolean {
  const isHeld = isRunOpen(useDrive.getState());
  if (isHeld)
    reportFailure(
      'Cannot change the terrain',
      'invalid-input',
      'A live run is not over. End it in Drive first.',
    );
  return isHeld;
}

/** Gives the open mission's DEM other figures. Figures that only confirm what was assumed are an ordinary edit. */
export async function rescaleTerrain(file: DemFile, isSameGround: boolean): Promise<void> {
  showRescaling(false);
  dismissFailure();
  if (isHeldByRun()) return;
  if (isSameGround) {
    editMission(() => ({ terrain: file }));
    return;
  }
  const before = getDocument().terrain;
  const terrain = valueOrReport(await askPlanner('terrain', file), 'Cannot change the terrain');
  if (!terrain || getDocument().terrain !== before || isHeldByRun()) return;
  useResults.setState({}, true);
  updateDocument({ terrain, mission: { ...getDocument().mission, terrain: file } });
  useView.setState(NO_SELECTION);
  useHover.setState(NO_HOVER);
}
