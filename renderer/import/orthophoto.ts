import { create } from 'zustand';
import { rootTile } from '#app/planner/mapTiles.ts';
import { askPlanner } from '../connection/connection.ts';
import { getDocument, useDocument } from '../state/document.ts';
import { editMission } from '../state/edits.ts';
import { chooseFile } from '../state/fileActions.ts';
import { closeStep } from '../state/history.ts';
import { dismissFailure, valueOrReport } from '../state/prompts.ts';
import { useView } from '../state/view.ts';
import { fileName } from '../text/paths.ts';

interface PhotoState {
  isShown: boolean;
  /** The file that is being tried. */
  reading: string | null;
  /** Why the mission's own cannot be drawn. */
  fault: string | null;
}

export const usePhoto = create<PhotoState>(() => ({ isShown: true, reading: null, fault: null }));

/** The mission's orthophoto, unless it is switched off. */
export function useShownPhoto(): string | undefined {
  const path = useDocument(({ mission }) => mission.orthophoto);
  return usePhoto(({ isShown }) => isShown) ? path : undefined;
}

export function setOrthophoto(orthophoto: string | undefined): void {
  closeStep();
  editMission(() => ({ orthophoto }));
  closeStep();
}

/** A picture joins the mission only once it has been laid on the map, so a bad one changes nothing. */
export async function drapePhoto(path: string): Promise<void> {
  const { mission, terrain } = getDocument();
  dismissFailure();
  usePhoto.setState({ reading: path });
  const answer = await askPlanner('photoTile', mission.terrain, path, rootTile(terrain));
  usePhoto.setState({ reading: null });
  if (getDocument().terrain !== terrain || !valueOrReport(answer, `Cannot drape ${fileName(path)}`)) return;
  setOrthophoto(path);
  usePhoto.setState({ isShown: true });
  useView.setState({ layer: 'relief' });
}

export async function chooseAndDrape(): Promise<void> {
  const path = await chooseFile('orthophoto');
  if (path !== null) await drapePhoto(path);
}
