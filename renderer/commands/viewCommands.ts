import { chooseMode, MODES, useMode } from '../state/mode.ts';
import { MODE_NAMES } from '../text/names.ts';
import type { Command } from './command.ts';

export const VIEW_COMMANDS: Command[][] = [
  MODES.map((mode, index) => ({
    label: MODE_NAMES[mode],
    keys: [String(index + 1)],
    isChecked: () => useMode.getState().mode === mode,
    run: () => chooseMode(mode),
  })),
];
