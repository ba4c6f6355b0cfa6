import type { MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { columnAt, rowAt, type GridShape } from '#app/terrain/heightGrid.ts';

/** A rectangle of a map's cells, as a small grid of its own. */
export interface Window extends GridShape {
  /** The map's cell for each of its own. */
  cells: Int32Array;
}

/** The square that reaches `reachM` each way from a point, as far as it lies on the map. */
export function windowAround(map: GridShape, centre: MapPoint, reachM: number): Window {
  const { cellM } = map;
  const span = (cellsAt: typeof columnAt, middleM: number, size: number): number[] =>
    [middleM - reachM, middleM + reachM].map((edgeM) => clamp(Math.round(cellsAt(map, edgeM)), 0, size));
  const [west, east] = span(columnAt, centre.xM, map.width);
  const [south, north] = span(rowAt, centre.yM, map.height);
  const [width, height] = [east - west, north - south];
  const cells = new Int32Array(width * height).map(
    (_, cell) => (south + Math.floor(cell / width)) * map.width + west + (cell % width),
  );
  return { width, height, cellM, cells };
}

export function cut({ cells }: Window, values: ArrayLike<number>): Float32Array {
  return new Float32Array(cells.length).map((_, cell) => values[cells[cell]]);
}
