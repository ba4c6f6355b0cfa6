import { clamp, lerp } from '#app/geometry/scalars.ts';

/** A planning cell whose source cells differ by more than this holds an edge, not a slope. */
const EDGE_RELIEF_M = 0.08;

export interface Raster {
  width: number;
  height: number;
  elevationsM: Float64Array;
}

function elevationAt({ width, height, elevationsM }: Raster, column: number, row: number): number {
  return column >= 0 && column < width && row >= 0 && row < height ? elevationsM[row * width + column] : NaN;
}

/**
 * The curve from `b` to `c`, with `a` before and `d` after. Catmull-Rom keeps slopes continuous; the clamp keeps
 * it from ringing at a step. Unknown neighbours are left out, so a hole or the map's edge bends nothing.
 */
function interpolate(a: number, b: number, c: number, d: number, share: number): number {
  if (Number.isNaN(b)) return share < 0.5 ? NaN : Number.isNaN(d) ? c : lerp(c, d, share - 1);
  if (Number.isNaN(c)) return share >= 0.5 ? NaN : Number.isNaN(a) ? b : lerp(a, b, share + 1);
  const rise = c - b;
  const leaving = Number.isNaN(a) ? rise : (c - a) / 2;
  const arriving = Number.isNaN(d) ? rise : (d - b) / 2;
  const curved = lerp(b, c, share) + share * (1 - share) * lerp(leaving - rise, rise - arriving, share);
  return clamp(curved, Math.min(b, c), Math.max(b, c));
}

function interpolateRow(raster: Raster, column: number, row: number, share: number): number {
  return interpolate(
    elevationAt(raster, column - 1, row),
    elevationAt(raster, column, row),
    elevationAt(raster, column + 1, row),
    elevationAt(raster, column + 2, row),
    share,
  );
}

/** The smooth elevation at a raster position (0,0 is the first cell's corner). NaN where that cell is NoData. */
export function sampleSmooth(raster: Raster, x: number, y: number): number {
  const column = Math.floor(x - 0.5);
  const row = Math.floor(y - 0.5);
  const share = x - 0.5 - column;
  return interpolate(
    interpolateRow(raster, column, row - 1, share),
    interpolateRow(raster, column, row, share),
    interpolateRow(raster, column, row + 1, share),
    interpolateRow(raster, column, row + 2, share),
    y - 0.5 - row,
  );
}

/**
 * For a source finer than the planning grid: the smooth elevation, unless the source cells within `reach` hold
 * what it would hide. A hole makes the cell unknown, and a thin post or wall gives the cell its top.
 */
export function sampleFine(raster: Raster, x: number, y: number, reach: { x: number; y: number }): number {
  const smoothM = sampleSmooth(raster, x, y);
  const lastRow = Math.min(raster.height - 1, Math.floor(y + reach.y - 0.5));
  const lastColumn = Math.min(raster.width - 1, Math.floor(x + reach.x - 0.5));
  let topM = smoothM;
  for (let row = Math.max(0, Math.ceil(y - reach.y - 0.5)); row <= lastRow; row++) {
    for (let column = Math.max(0, Math.ceil(x - reach.x - 0.5)); column <= lastColumn; column++) {
      topM = Math.max(topM, raster.elevationsM[row * raster.width + column]);
    }
  }
  return topM - smoothM <= EDGE_RELIEF_M ? smoothM : topM;
}
