import type { MapPoint } from '../geometry/frames.ts';
import { clamp, lerp } from '../geometry/scalars.ts';

export const PLANNING_CELL_M = 0.1;

/** Square cells in the map frame. Cell `row * width + column` has its centre at ((column + ½), (row + ½)) cells. */
export interface GridShape {
  width: number;
  height: number;
  cellM: number;
}

export interface HeightGrid extends GridShape {
  /** Row 0 is the southern one. NaN is unknown ground. */
  heightsM: Float32Array;
}

/** The cell that holds a point, or -1 off the map. */
export function cellAt({ width, height, cellM }: GridShape, xM: number, yM: number): number {
  const column = Math.floor(xM / cellM);
  const row = Math.floor(yM / cellM);
  return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
}

export function cellCentre({ width, cellM }: GridShape, cell: number): MapPoint {
  return { xM: ((cell % width) + 0.5) * cellM, yM: (Math.floor(cell / width) + 0.5) * cellM };
}

/** Bilinear height. The edge cells extend outwards, and the result is NaN beside unknown ground. */
export function heightAt({ width, height, cellM, heightsM }: HeightGrid, xM: number, yM: number): number {
  const x = clamp(xM / cellM - 0.5, 0, width - 1);
  const y = clamp(yM / cellM - 0.5, 0, height - 1);
  const column = Math.floor(x);
  const row = Math.floor(y);
  const cell = row * width + column;
  const east = x > column ? 1 : 0;
  const north = y > row ? width : 0;
  return lerp(
    lerp(heightsM[cell], heightsM[cell + east], x - column),
    lerp(heightsM[cell + north], heightsM[cell + north + east], x - column),
    y - row,
  );
}

/** A grid filled from a function of each cell's centre. */
export function createHeightGrid(shape: GridShape, heightOf: (xM: number, yM: number) => number): HeightGrid {
  const { width, height, cellM } = shape;
  const heightsM = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      heightsM[row * width + column] = heightOf((column + 0.5) * cellM, (row + 0.5) * cellM);
    }
  }
  return { width, height, cellM, heightsM };
}
