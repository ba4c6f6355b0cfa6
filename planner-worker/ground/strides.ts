import { bearingRad, distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { HEADING_COUNT, nearestHeading } from '#app/geometry/angles.ts';
import { lerp } from '#app/geometry/scalars.ts';
import { cellAt, type GridShape } from '#app/terrain/heightGrid.ts';

/** A straight leg cut into equal strides of about a cell. Along a grid heading, these are the field's own edges. */
export interface Strides {
  runM: number;
  /** For each stride, `cell * 8 + heading` where it begins. */
  edges: number[];
  /** Where each stride ends. */
  ends: MapPoint[];
}

export function stridesOf(grid: GridShape, from: MapPoint, to: MapPoint): Strides {
  const cellsCrossed = Math.max(Math.abs(to.xM - from.xM), Math.abs(to.yM - from.yM)) / grid.cellM;
  const count = Math.max(1, Math.round(cellsCrossed));
  const heading = nearestHeading(bearingRad(from, to));
  const edges: number[] = [];
  const ends: MapPoint[] = [];
  for (let stride = 1, begin = from; stride <= count; stride++) {
    edges.push(cellAt(grid, begin.xM, begin.yM) * HEADING_COUNT + heading);
    begin = { xM: lerp(from.xM, to.xM, stride / count), yM: lerp(from.yM, to.yM, stride / count) };
    ends.push(begin);
  }
  return { runM: distanceM(from, to) / count, edges, ends };
}
