import type { MapPoint } from '../geometry/frames.ts';
import { clamp, lerp } from '../geometry/scalars.ts';

export const PLANNING_CELL_M = 0.1;

/** Square cells in the map frame. Cell `row * width + column` has its centre at ((column + ½), (row + ½)) cells. */
export interface GridShape {
  width: number;
  height: number;
  cellM: number;
  /** Of a grid that is a window on a larger map: its first cell, counted on that map. Positions stay the map's. */
  firstColumn?: number;
  firstRow?: number;
}

/** The shape alone, for another layer on the same cells. */
export function shapeOf({ width, height, cellM, firstColumn, firstRow }: GridShape): GridShape {
  return { width, height, cellM, firstColumn, firstRow };
}

/** How many cells a position lies from the grid's west edge. */
export function columnAt({ cellM, firstColumn = 0 }: GridShape, xM: number): number {
  return xM / cellM - firstColumn;
}

export function rowAt({ cellM, firstRow = 0 }: GridShape, yM: number): number {
  return yM / cellM - firstRow;
}

/** The position of a column's centre. */
export function columnXM({ cellM, firstColumn = 0 }: GridShape, column: number): number {
  return (firstColumn + column + 0.5) * cellM;
}

export function rowYM({ cellM, firstRow = 0 }: GridShape, row: number): number {
  return (firstRow + row + 0.5) * cellM;
}

export interface HeightGrid extends GridShape {
  /** Row 0 is the southern one. NaN is unknown ground. */
  heightsM: Float32Array;
}

/** The cell that holds a point, or -1 off the map. */
export function cellAt(grid: GridShape, xM: number, yM: number): number {
  const { width, height } = grid;
  const column = Math.floor(columnAt(grid, xM));
  const row = Math.floor(rowAt(grid, yM));
  return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
}

export function cellCentre(grid: GridShape, cell: number): MapPoint {
  return { xM: columnXM(grid, cell % grid.width), yM: rowYM(grid, Math.floor(cell / grid.width)) };
}

/** Bilinear height. The edge cells extend outwards, and the result is NaN beside unknown ground. */
export function heightAt(grid: HeightGrid, xM: number, yM: number): number {
  const { width, height, heightsM } = grid;
  const x = clamp(columnAt(grid, xM) - 0.5, 0, width - 1);
  const y = clamp(rowAt(grid, yM) - 0.5, 0, height - 1);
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
  const { width, height } = shape;
  const heightsM = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      heightsM[row * width + column] = heightOf(columnXM(shape, column), rowYM(shape, row));
    }
  }
  return { ...shapeOf(shape), heightsM };
}
