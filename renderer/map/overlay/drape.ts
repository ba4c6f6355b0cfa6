import { line } from 'd3-shape';
import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { lerp } from '#app/geometry/scalars.ts';
import type { ScreenPoint } from '../camera.ts';
import type { ToScreen } from '../useSurface.ts';

const DRAPE_STEP_M = 0.5;
const MOST_STEPS_PER_EDGE = 100;

const toPath = line<ScreenPoint | null>(
  (point) => point?.[0] ?? 0,
  (point) => point?.[1] ?? 0,
)
  .defined((point) => point !== null)
  .digits(1);

/** An SVG path through map points, broken where it passes behind the camera. */
export function pathThrough(points: MapPoint[], toScreen: ToScreen): string {
  return toPath(points.map(toScreen)) ?? '';
}

/** Adds points along straight edges, so that they follow the ground. */
export function drape(corners: MapPoint[]): MapPoint[] {
  return corners.flatMap((to, index) => {
    if (index === 0) return [to];
    const from = corners[index - 1];
    const steps = Math.min(Math.ceil(distanceM(from, to) / DRAPE_STEP_M), MOST_STEPS_PER_EDGE);
    return Array.from({ length: steps }, (_, step) => ({
      xM: lerp(from.xM, to.xM, (step + 1) / steps),
      yM: lerp(from.yM, to.yM, (step + 1) / steps),
    }));
  });
}

/** An SVG path of points that a round line cap turns into dots. */
export function dotsAt(points: MapPoint[], toScreen: ToScreen): string {
  return points.map((point) => pathThrough([point], toScreen)).join('');
}
