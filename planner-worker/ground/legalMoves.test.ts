import { expect, test } from 'vitest';
import { HEADING_DX, HEADING_DY, HEADING_STEP_RAD } from '#app/geometry/angles.ts';
import { createRandom } from '#app/random.ts';
import { cellCentre } from '#app/terrain/heightGrid.ts';
import { isClear, turnSweep, walkSweep } from './footprint.ts';
import { findLegalMoves } from './legalMoves.ts';

test.each([1, 2, 3])('the stamped masks equal a sweep of each move and turn, seed %i', (seed) => {
  const random = createRandom(seed);
  const isInBlock = (cell) => cell % 50 < 14 && cell < 700;
  const closed = new Uint8Array(50 * 40).map((_, cell) =>
    isInBlock(cell) || random.uniform() < 0.004 ? 1 : 0,
  );
  const mask = { width: 50, height: 40, cellM: 0.1, closed };
  const bits = (sweepOf) =>
    closed.map((_, cell) =>
      HEADING_DX.reduce((set, _dx, h) => set | (isClear(mask, sweepOf(cellCentre(mask, cell), h)) << h), 0),
    );

  const { movable, turnable } = findLegalMoves(mask);
  expect(movable).toEqual(
    bits((at, h) => walkSweep(at, { xM: at.xM + 0.1 * HEADING_DX[h], yM: at.yM + 0.1 * HEADING_DY[h] })),
  );
  expect(turnable).toEqual(
    bits((at, h) => turnSweep({ ...at, yawRad: h * HEADING_STEP_RAD }, HEADING_STEP_RAD)),
  );
  expect(new Set(turnable).size).toBeGreaterThan(4);
});
