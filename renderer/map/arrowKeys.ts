import type { KeyboardEvent } from 'react';

const ARROWS: Record<string, [right: number, up: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const LONG_STEP = 10;

/** Takes an arrow key's press, and gives its steps. One that drives the robot, or is part of a shortcut, is left alone. */
export function arrowOf(event: KeyboardEvent): { right: number; up: number } | undefined {
  const arrow = ARROWS[event.key];
  if (!arrow || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return undefined;
  event.preventDefault();
  const steps = event.shiftKey ? LONG_STEP : 1;
  return { right: steps * arrow[0], up: steps * arrow[1] };
}
