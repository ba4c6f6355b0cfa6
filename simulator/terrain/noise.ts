import type { Random } from '#app/random.ts';
import type { GridShape, HeightGrid } from '#app/terrain/heightGrid.ts';

const SPLINE_KNOTS = 4;
/** The standard deviation that a bicubic B-spline leaves of unit noise on its knots. */
const SPLINE_DEVIATION = 151 / 315;

/** For each cell along one axis: the first of its four knots, and their weights. */
function splineTaps(cells: number, knotsPerCell: number, phase: number): [Int32Array, Float64Array] {
  const firsts = new Int32Array(cells);
  const weights = new Float64Array(cells * SPLINE_KNOTS);
  for (let cell = 0; cell < cells; cell++) {
    const position = (cell + 0.5) * knotsPerCell + phase;
    firsts[cell] = Math.floor(position);
    const t = position - firsts[cell];
    const u = 1 - t;
    weights.set(
      [u ** 3 / 6, 2 / 3 - t * t + t ** 3 / 2, 2 / 3 - u * u + u ** 3 / 2, t ** 3 / 6],
      cell * SPLINE_KNOTS,
    );
  }
  return [firsts, weights];
}

/**
 * One value for each cell, with mean 0 and standard deviation 1: white noise as a Gaussian blur of
 * `smoothingM` would leave it. Crests lie about seven times that far apart.
 */
export function smoothNoise(shape: GridShape, random: Random, smoothingM: number): Float32Array {
  const { width, height, cellM } = shape;
  // A cubic B-spline is nearly a Gaussian whose deviation is the knot spacing over √3.
  // Knots closer than the cells would add nothing that the grid can show.
  const knotsPerCell = Math.min(1, cellM / (smoothingM * Math.sqrt(3)));
  const [firstColumns, columnWeights] = splineTaps(width, knotsPerCell, random.uniform());
  const [firstRows, rowWeights] = splineTaps(height, knotsPerCell, random.uniform());
  const knotsWide = Math.ceil(width * knotsPerCell) + SPLINE_KNOTS + 1;
  const knotsHigh = Math.ceil(height * knotsPerCell) + SPLINE_KNOTS + 1;
  const knots = new Float64Array(knotsWide * knotsHigh).map(() => random.normal() / SPLINE_DEVIATION);

  const noise = new Float32Array(width * height);
  const line = new Float64Array(knotsWide);
  for (let row = 0; row < height; row++) {
    for (let knot = 0; knot < knotsWide; knot++) {
      line[knot] = blend(knots, firstRows[row] * knotsWide + knot, knotsWide, rowWeights, row);
    }
    for (let column = 0; column < width; column++) {
      noise[row * width + column] = blend(line, firstColumns[column], 1, columnWeights, column);
    }
  }
  return noise;
}

function blend(
  knots: Float64Array,
  first: number,
  stride: number,
  weights: Float64Array,
  cell: number,
): number {
  const tap = cell * SPLINE_KNOTS;
  return (
    knots[first] * weights[tap] +
    knots[first + stride] * weights[tap + 1] +
    knots[first + 2 * stride] * weights[tap + 2] +
    knots[first + 3 * stride] * weights[tap + 3]
  );
}

export interface NoiseScale {
  smoothingM: number;
  /** The standard deviation of the heights. */
  deviationM: number;
}

export function addNoise(grid: HeightGrid, random: Random, { smoothingM, deviationM }: NoiseScale): void {
  const { heightsM } = grid;
  const noise = smoothNoise(grid, random, smoothingM);
  for (let cell = 0; cell < noise.length; cell++) heightsM[cell] += deviationM * noise[cell];
}
