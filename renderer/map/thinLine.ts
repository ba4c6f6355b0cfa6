import { Frustum } from 'three';
import type { MapPoint } from '#app/geometry/frames.ts';
import { metresPerPxAt, type Viewpoint } from './camera.ts';
import { onSurface, type Heights } from './surface.ts';

/** A stroke this far outside the view cannot show in it. */
const MARGIN_PX = 12;
/** Metres through the air for one on the map. No robot walks where it would be more. */
const MOST_STRETCH = 2;
const SIDE_PLANES = 4;

/**
 * The parts of a line that can be seen, as the indices of points up to `gapPx` apart. Its cost follows the line's
 * length on the screen, so a route of kilometres is as quick to draw as one of metres.
 */
export function thinLine(
  points: MapPoint[],
  viewpoint: Viewpoint,
  ground: Heights,
  gapPx: number,
): number[][] {
  const sides = new Frustum().setFromProjectionMatrix(viewpoint.toClip).planes.slice(0, SIDE_PLANES);
  const parts: number[][] = points.length === 1 ? [[0]] : [];
  for (let index = 0; index < points.length - 1;) {
    const from = points[index];
    const place = onSurface(ground, from);
    const metresPerPx = metresPerPxAt(viewpoint, place.distanceTo(viewpoint.eye));
    const outsideM = sides.reduce((most, side) => Math.max(most, -side.distanceToPoint(place)), 0);
    const unseenM = (outsideM - MARGIN_PX * metresPerPx) / MOST_STRETCH;
    const isWithin = ({ xM, yM }: MapPoint, reachM: number): boolean =>
      reachM > 0 && (xM - from.xM) ** 2 + (yM - from.yM) ** 2 <= reachM ** 2;

    const reachM = Math.max(gapPx * metresPerPx, unseenM);
    let next = index + 1;
    if (isWithin(points[next], reachM))
      while (next < points.length - 1 && isWithin(points[next + 1], reachM)) next++;
    if (!isWithin(points[next], unseenM)) {
      const part = parts.at(-1);
      if (part?.at(-1) === index) part.push(next);
      else parts.push([index, next]);
    }
    index = next;
  }
  return parts;
}
