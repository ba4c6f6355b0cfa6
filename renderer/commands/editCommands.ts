import { redo, undo, useHistory } from '../state/history.ts';
import type { Command } from './command.ts';

export const UNDO: Command = {
  label: 'Undo',
  keys: ['mod+Z'],
  yieldsToTyping: true,
  isEnabled: () => useHistory.getState().past.length > 0,
  run: undo,
};
export const REDO: Command = {
  label: 'Redo',
  keys: ['mod+shift+Z', 'ctrl+Y'],
  yieldsToTyping: true,
  isEnabled: () => useHistory.getState().future.length > 0,
  run: redo,
};

export const EDIT_COMMANDS: Command[][] = [[UNDO, REDO]];
