import type { MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { createHeightGrid, heightAt, type GridShape, type HeightGrid } from '#app/terrain/heightGrid.ts';

/** The sampling of the ground that the robot walks on. */
export const SURFACE_CELL_M = 0.05;

/** A level square at height 0. */
export function levelGround(sideM: number, cellM = SURFACE_CELL_M): HeightGrid {
  const cells = Math.round(sideM / cellM);
  return { width: cells, height: cells, cellM, heightsM: new Float32Array(cells * cells) };
}

/** The same ground on other cells. At twice the cell size, each height is the mean of the four that it covers. */
export function resample(grid: HeightGrid, cellM: number): HeightGrid {
  const scale = grid.cellM / cellM;
  const shape = { width: Math.round(grid.width * scale), height: Math.round(grid.height * scale), cellM };
  return createHeightGrid(shape, (xM, yM) => heightAt(grid, xM, yM));
}

/** Visits the cells whose centres lie within `reachM` of a point, with their offsets from it. */
export function forCellsNear(
  { width, height, cellM }: GridShape,
  { xM, yM }: MapPoint,
  reachM: number,
  visit: (cell: number, eastM: number, northM: number) => void,
): void {
  const lastRow = Math.min(height - 1, (yM + reachM) / cellM - 0.5);
  for (let row = Math.max(0, Math.ceil((yM - reachM) / cellM - 0.5)); row <= lastRow; row++) {
    const northM = (row + 0.5) * cellM - yM;
    const halfChordM = Math.sqrt(Math.max(0, reachM * reachM - northM * northM));
    const firstColumn = Math.max(0, Math.ceil((xM - halfChordM) / cellM - 0.5));
    const lastColumn = Math.min(width - 1, (xM + halfChordM) / cellM - 0.5);
    for (let column = firstColumn; column <= lastColumn; column++) {
      visit(row * width + column, (column + 0.5) * cellM - xM, northM);
    }
  }
}

/** Goes from 0 at `from` to 1 at `to`, level at both ends. Its steepest slope is 1.5 times the mean. */
export function smoothStep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}
