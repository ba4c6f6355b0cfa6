import type { MapFrame, MapPoint } from '#app/geometry/frames.ts';
import type { Zone } from '#app/mission/mission.ts';
import { cellAt, shapeOf, type GridShape } from '#app/terrain/heightGrid.ts';
import { painter, paintInside, paintOutline, sidesOf } from './polygons.ts';

/** The fastest that the robot may be told to walk while its centre is in each cell. */
export interface SpeedLimits extends GridShape {
  /** Infinity outside every slow zone. */
  limitsMps: Float64Array;
}

export function slowZonesOf(zones: Zone[]): Extract<Zone, { kind: 'slow' }>[] {
  return zones.filter((zone) => zone.kind === 'slow');
}

/** Every cell that touches a slow zone takes its speed, or the least of several. Nothing, if there is no such zone. */
export function speedLimitsOf(grid: GridShape, frame: MapFrame, zones: Zone[]): SpeedLimits | undefined {
  const slowestLast = slowZonesOf(zones).sort((one, other) => other.speedMps - one.speedMps);
  if (slowestLast.length === 0) return undefined;
  const limitsMps = new Float64Array(grid.width * grid.height).fill(Infinity);
  for (const { polygon, speedMps } of slowestLast) {
    const sides = sidesOf(polygon, frame, grid);
    const paint = painter(grid, limitsMps, speedMps);
    paintInside(sides, grid.height, paint);
    paintOutline(sides, grid.height, paint);
  }
  return { ...shapeOf(grid), limitsMps };
}

export function speedLimitAt(limits: SpeedLimits | undefined, { xM, yM }: MapPoint): number {
  return limits?.limitsMps[cellAt(limits, xM, yM)] ?? Infinity;
}
