import { create } from 'zustand';
import { showRecording } from '../playback/playback.ts';
import { chooseTool } from './tool.ts';

/** Every mode but "plan" shows a run. */
export const MODES = ['plan', 'rehearse', 'drive', 'review'] as const;
export type Mode = (typeof MODES)[number];

export const useMode = create<{ mode: Mode }>(() => ({ mode: 'plan' }));

export function useIsPlanMode(): boolean {
  return useMode(({ mode }) => mode === 'plan');
}

/** Empties the playback. A mode that has a run puts it there on hearing that it is chosen. */
export function chooseMode(mode: Mode): void {
  if (mode === useMode.getState().mode) return;
  chooseTool('inspect');
  showRecording(null);
  useMode.setState({ mode });
}
