import { Button } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { tooltipOf, type Command } from '../commands/command.ts';
import { useTool, type Tool } from '../state/tool.ts';

interface ToolButtonProps {
  tool: Tool;
  command: Command;
  noun: string;
  icon: ReactNode;
  disabled?: boolean;
}

/** Arms a tool for the next click on the terrain, and disarms it again. */
export function ToolButton({ tool, command, noun, icon, disabled }: ToolButtonProps): ReactElement {
  const isArmed = useTool(({ chosen }) => chosen === tool);
  return (
    <Button
      variant={isArmed ? 'filled' : 'default'}
      aria-label={`Add ${noun.toLowerCase()}`}
      aria-pressed={isArmed}
      title={tooltipOf(command)}
      disabled={disabled}
      leftSection={icon}
      onClick={command.run}
    >
      {noun}
    </Button>
  );
}
