import { create } from 'zustand';
import type { Command, CommandMenu } from './command.ts';
import { EDIT_COMMANDS } from './editCommands.ts';
import { fileCommands } from './fileCommands.ts';
import { VIEW_COMMANDS } from './viewCommands.ts';

export const useHelp = create<{ isOpen: boolean }>(() => ({ isOpen: false }));

const HELP: Command = {
  label: 'Commands and keys',
  keys: ['F1', 'shift+?', 'mod+K'],
  needsNoMission: true,
  run: () => useHelp.setState({ isOpen: true }),
};

/** The one list of commands, as it stands now. */
export function menus(): CommandMenu[] {
  return [
    { name: 'File', groups: fileCommands() },
    { name: 'Edit', groups: EDIT_COMMANDS },
    { name: 'View', groups: VIEW_COMMANDS },
    { name: 'Help', groups: [[HELP]] },
  ];
}
