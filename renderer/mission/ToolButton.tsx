import { Button } from '@mantine/core';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { chooseTool, useTool, type Tool } from '../state/tool.ts';

interface ToolButtonProps {
  tool: Tool;
  noun: string;
  disabled?: boolean;
}

/** Arms a tool for the next click on the terrain, and disarms it again. */
export function ToolButton({ tool, noun, disabled }: ToolButtonProps): ReactElement {
  const isArmed = useTool(({ chosen }) => chosen === tool);
  return (
    <Button
      variant={isArmed ? 'filled' : 'default'}
      aria-label={`Add ${noun.toLowerCase()}`}
      aria-pressed={isArmed}
      disabled={disabled}
      leftSection={<Plus size={13} />}
      onClick={({ currentTarget }) => {
        // Enter must finish a zone, not press this button again.
        currentTarget.blur();
        chooseTool(isArmed ? 'inspect' : tool);
      }}
    >
      {noun}
    </Button>
  );
}
