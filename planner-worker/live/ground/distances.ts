import type { GridShape } from '#app/terrain/heightGrid.ts';

/** From each cell's centre to the nearest marked one's, along the grid's eight headings: up to 8% too long. */
export function distancesM(
  { width, height, cellM }: GridShape,
  isMarked: (cell: number) => boolean,
): Float32Array {
  const awayM = new Float32Array(width * height).map((_, cell) => (isMarked(cell) ? 0 : Infinity));
  const diagonalM = Math.SQRT2 * cellM;
  // Once from the south-west, and once from the north-east by turning the grid round.
  for (let pass = 0; pass < 2; pass++, awayM.reverse()) {
    for (let row = 0, cell = 0; row < height; row++) {
      for (let column = 0; column < width; column++, cell++) {
        let leastM = awayM[cell];
        if (column > 0) leastM = Math.min(leastM, awayM[cell - 1] + cellM);
        if (row > 0) {
          leastM = Math.min(leastM, awayM[cell - width] + cellM);
          if (column > 0) leastM = Math.min(leastM, awayM[cell - width - 1] + diagonalM);
          if (column < width - 1) leastM = Math.min(leastM, awayM[cell - width + 1] + diagonalM);
        }
        awayM[cell] = leastM;
      }
    }
  }
  return awayM;
}
