import { hasMission } from '../state/document.ts';

/** Something that the operator can ask for. Menus, shortcuts, buttons and the help all read this one object. */
export interface Command {
  label: string;
  /** Said beside the label, such as a recent file's folder. */
  detail?: string;
  /** Such as "mod+shift+S", where "mod" is Ctrl or ⌘. The first is the one that is shown. */
  keys?: string[];
  /** Text that is being typed has its own use for these keys. */
  yieldsToTyping?: boolean;
  /** Most commands need an open mission, and are asked nothing more while there is none. */
  needsNoMission?: boolean;
  isEnabled?: () => boolean;
  /** For a command that turns something on and off, or chooses one of several. */
  isChecked?: () => boolean;
  run: () => unknown;
}

export interface CommandMenu {
  name: string;
  /** A line parts one group from the next. */
  groups: Command[][];
}

const IS_MAC = navigator.userAgent.includes('Mac');
const KEY_NAMES: Record<string, string | undefined> = {
  mod: IS_MAC ? '⌘' : 'Ctrl',
  ctrl: 'Ctrl',
  shift: 'Shift',
  alt: IS_MAC ? '⌥' : 'Alt',
  minus: '−',
  '=': '+',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

export function canRun({ needsNoMission, isEnabled }: Command): boolean {
  return (needsNoMission === true || hasMission()) && (isEnabled?.() ?? true);
}

export function shortcutOf({ keys }: Command): string | undefined {
  return keys?.[0]
    .split('+')
    .map((key) => KEY_NAMES[key] ?? key)
    .join('+');
}

export function tooltipOf(command: Command): string {
  return command.keys ? `${command.label} (${shortcutOf(command) ?? ''})` : command.label;
}
