import type { GridShape } from '#app/terrain/heightGrid.ts';

/** The sum over the square of `radius` cells around each cell. Beyond the map counts as 0. */
export function boxSum(
  { width, height }: GridShape,
  values: ArrayLike<number>,
  radius: number,
): Float32Array {
  const sums = new Float32Array(width * height);
  const columnSums = new Float64Array(width);
  for (let row = -radius; row < height; row++) {
    const entering = row + radius;
    const leaving = row - radius - 1;
    if (entering < height) for (let x = 0; x < width; x++) columnSums[x] += values[entering * width + x];
    if (leaving >= 0) for (let x = 0; x < width; x++) columnSums[x] -= values[leaving * width + x];
    if (row < 0) continue;

    let sum = 0;
    for (let x = -radius; x < width; x++) {
      if (x + radius < width) sum += columnSums[x + radius];
      if (x > radius) sum -= columnSums[x - radius - 1];
      if (x >= 0) sums[row * width + x] = sum;
    }
  }
  return sums;
}

/** The greatest value in the 3 x 3 block around each cell. NaN is passed over. */
export function blockMax({ width, height }: GridShape, values: Float32Array): Float32Array {
  const greater = (a: number, b: number): number => (b > a || Number.isNaN(a) ? b : a);
  const acrossRow = new Float32Array(values.length);
  for (let row = 0, cell = 0; row < height; row++) {
    for (let x = 0; x < width; x++, cell++) {
      const sides = greater(values[x > 0 ? cell - 1 : cell], values[x < width - 1 ? cell + 1 : cell]);
      acrossRow[cell] = greater(values[cell], sides);
    }
  }
  const maxima = new Float32Array(values.length);
  for (let cell = 0; cell < maxima.length; cell++) {
    const below = acrossRow[cell >= width ? cell - width : cell];
    const above = acrossRow[cell + width < maxima.length ? cell + width : cell];
    maxima[cell] = greater(acrossRow[cell], greater(below, above));
  }
  return maxima;
}
