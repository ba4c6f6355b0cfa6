import { CLOSED_CAUSES, type ClosedCause } from '#app/planner/risk.ts';
import { columnAt, columnXM, rowAt, rowYM, type GridShape } from '#app/terrain/heightGrid.ts';

/** Ground that no part of the footprint may touch, at any admission level. Everything off the map is closed too. */
export interface ClosedMask extends GridShape {
  /** 0 where open; otherwise a `closedCode`. */
  closed: Uint8Array;
}

export function closedCode(cause: ClosedCause): number {
  return CLOSED_CAUSES.indexOf(cause) + 1;
}

export function closedCause(code: number): ClosedCause {
  return CLOSED_CAUSES[code - 1];
}

const UNKNOWN = closedCode('unknown');

/** Takes any column and row, on the map or off it. */
export function closedAt({ width, height, closed }: ClosedMask, column: number, row: number): number {
  return column >= 0 && column < width && row >= 0 && row < height ? closed[row * width + column] : UNKNOWN;
}

/** The distance from a point to the centre of the nearest closed cell, up to `limitM`. */
export function clearanceM(mask: ClosedMask, xM: number, yM: number, limitM: number): number {
  const [endColumn, endRow] = [columnAt(mask, xM + limitM), rowAt(mask, yM + limitM)];
  let leastM2 = limitM ** 2;
  for (let row = Math.floor(rowAt(mask, yM - limitM)); row < endRow; row++) {
    for (let column = Math.floor(columnAt(mask, xM - limitM)); column < endColumn; column++) {
      if (closedAt(mask, column, row) === 0) continue;
      leastM2 = Math.min(leastM2, (columnXM(mask, column) - xM) ** 2 + (rowYM(mask, row) - yM) ** 2);
    }
  }
  return Math.sqrt(leastM2);
}
