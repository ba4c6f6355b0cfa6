import type { KeyboardEvent } from 'react';
import { create } from 'zustand';
import { clamp } from '#app/geometry/scalars.ts';
import { useTool } from '../state/tool.ts';
import { arrowOf } from './arrowKeys.ts';
import { nudgeCamera, useViewpoint, type ScreenPoint } from './camera.ts';
import { brushAt, clickAt, hoverAt, liftBrushAt } from './mapPointer.ts';

const STEP_PX = 5;
/** This near the edge of the view, the map moves in the cursor's place. */
const EDGE_PX = 50;

/** The keyboard's pointer. It shows from the first arrow key until the map loses the focus or the mouse takes over. */
export const useKeyCursor = create<{ at: ScreenPoint | null }>(() => ({ at: null }));

export function hideKeyCursor(): void {
  if (useKeyCursor.getState().at) useKeyCursor.setState({ at: null });
}

function move(rightPx: number, downPx: number): void {
  const { widthPx, heightPx } = useViewpoint.getState();
  const [x, y] = useKeyCursor.getState().at ?? [widthPx / 2, heightPx / 2];
  const at: ScreenPoint = [
    clamp(x + rightPx, EDGE_PX, widthPx - EDGE_PX),
    clamp(y + downPx, EDGE_PX, heightPx - EDGE_PX),
  ];
  const panPx: ScreenPoint = [at[0] - (x + rightPx), at[1] - (y + downPx)];
  if (panPx.some((px) => px !== 0)) nudgeCamera({ panPx });
  useKeyCursor.setState({ at });
  hoverAt(at);
}

/** The arrow keys move the cursor, and the space bar clicks there. */
export function pressOnMap(event: KeyboardEvent): void {
  const arrow = arrowOf(event);
  if (arrow) move(STEP_PX * arrow.right, -STEP_PX * arrow.up);
  const { at } = useKeyCursor.getState();
  if (event.key !== ' ' || !at) return;
  // It would play or pause a run as well.
  event.stopPropagation();
  if (useTool.getState().chosen !== 'brush') clickAt(at);
  else {
    brushAt(at);
    liftBrushAt(at);
  }
}
