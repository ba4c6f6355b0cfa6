import { fromCentre } from '../dem.ts';
import { checkSize, refuseFile, unsupported } from '../faults.ts';
import { readFromMemory, type StoredRaster } from '../storedRaster.ts';

/** How far a coordinate may lie from its grid line, in cells. Exports round them. */
const OFF_GRID = 0.2;
/** Coordinates nearer than this share of the whole span are one line, written with rounding noise. */
const SAME_LINE = 1e-6;
/** Scattered points fit a grid of their last decimal place, but leave nearly all of it empty. */
const MOST_CELLS_PER_POINT = 20;

export interface Points {
  xs: number[];
  ys: number[];
  zs: number[];
}

interface Axis {
  first: number;
  step: number;
  count: number;
}

/** The evenly spaced lines on which coordinates lie. Whole lines may be missing. */
function fitAxis(coordinates: number[]): Axis | undefined {
  const sorted = Float64Array.from(coordinates).sort();
  const [first, span] = [sorted[0], sorted[sorted.length - 1] - sorted[0]];
  const gaps = sorted
    .map((value, index) => value - sorted[Math.max(0, index - 1)])
    .filter((gap) => gap > SAME_LINE * span)
    .sort();
  const usualGap = gaps[Math.floor((gaps.length - 1) / 2)];
  const steps = gaps.reduce((sum, gap) => sum + Math.round(gap / usualGap), 0);
  const step = span / steps;
  const isOnLine = (value: number): boolean => {
    const place = (value - first) / step;
    return Math.abs(place - Math.round(place)) <= OFF_GRID;
  };
  return sorted.every(isOnLine) ? { first, step, count: steps + 1 } : undefined;
}

/** Puts the centres of a grid's cells, in any order, back on that grid. A cell with no point is NoData. */
export function gridPoints(path: string, { xs, ys, zs }: Points): Omit<StoredRaster, 'crs' | 'coding'> {
  const [east, north] = [fitAxis(xs), fitAxis(ys)];
  if (!east || !north || east.count * north.count > MOST_CELLS_PER_POINT * zs.length) {
    const advice = 'Interpolate them into a DEM first, for example with gdal_grid';
    throw refuseFile(
      'not-a-dem',
      path,
      `has ${zs.length} points that do not lie on a regular grid. ${advice}.`,
    );
  }
  const [width, height] = [east.count, north.count];
  checkSize(path, width, height);

  const values = new Float64Array(width * height).fill(NaN);
  zs.forEach((z, point) => {
    const row = height - 1 - Math.round((ys[point] - north.first) / north.step);
    const cell = row * width + Math.round((xs[point] - east.first) / east.step);
    if (Number.isNaN(values[cell])) values[cell] = z;
    else if (z !== values[cell] && !Number.isNaN(z)) {
      const advice = 'A DEM has one to a cell: remove one, or export its coordinates with more decimals';
      throw unsupported(path, `has two heights at ${xs[point]}, ${ys[point]}. ${advice}.`);
    }
  });
  const affine = fromCentre({
    corner: { x: east.first, y: north.first + (height - 1) * north.step },
    columnStep: { x: east.step, y: 0 },
    rowStep: { x: 0, y: -north.step },
  });
  return { width, height, affine, read: readFromMemory(values, width) };
}
