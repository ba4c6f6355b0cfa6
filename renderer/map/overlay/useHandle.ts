import { useRef, type ComponentProps } from 'react';
import type { MapPoint } from '#app/geometry/frames.ts';
import { arrowOf } from '../arrowKeys.ts';
import { pickGround, type ScreenPoint } from '../camera.ts';
import { useSurface } from '../useSurface.ts';

const NUDGE_M = 0.1;
/** A press that moves less than this is a click, and moves nothing. */
const DRAG_SLOP_PX = 3;

/** Makes a button that stands for a place on the ground movable, by dragging and by the arrow keys. Up is north. */
export function useHandle(
  place: MapPoint,
  foot: ScreenPoint | null,
  onMove: (to: MapPoint) => void,
): Pick<ComponentProps<'button'>, 'onPointerDown' | 'onPointerMove' | 'onKeyDown'> {
  const surface = useSurface();
  const grip = useRef<{ pressed: ScreenPoint; foot: ScreenPoint; isDragging: boolean }>(null);
  return {
    onPointerDown({ currentTarget, pointerId, clientX, clientY }) {
      grip.current = foot && { pressed: [clientX, clientY], foot, isDragging: false };
      currentTarget.setPointerCapture(pointerId);
    },
    onPointerMove({ currentTarget, pointerId, clientX, clientY }) {
      const held = grip.current;
      if (!held || !currentTarget.hasPointerCapture(pointerId)) return;
      const [rightPx, downPx] = [clientX - held.pressed[0], clientY - held.pressed[1]];
      held.isDragging ||= Math.hypot(rightPx, downPx) >= DRAG_SLOP_PX;
      const ground = held.isDragging && pickGround(surface, [held.foot[0] + rightPx, held.foot[1] + downPx]);
      if (ground) onMove(ground);
    },
    onKeyDown(event) {
      const arrow = arrowOf(event);
      if (arrow) onMove({ xM: place.xM + NUDGE_M * arrow.right, yM: place.yM + NUDGE_M * arrow.up });
    },
  };
}
