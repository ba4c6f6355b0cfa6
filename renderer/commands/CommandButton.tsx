import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../widgets/IconButton.tsx';
import { shortcutOf, type Command } from './command.ts';

interface CommandButtonProps {
  command: Command;
  icon: LucideIcon;
  /** Given by the caller, which knows what to watch. */
  disabled?: boolean;
}

export function CommandButton({ command, ...button }: CommandButtonProps): ReactElement {
  return (
    <IconButton
      {...button}
      label={command.label}
      keys={shortcutOf(command)}
      onClick={() => void command.run()}
    />
  );
}
