import { expect, test } from 'vitest';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { planOn, refusalOf } from '../testing/builders.ts';
import { loadTerrain } from './loadTerrain.ts';
import { writeFiles } from './testing/demFiles.ts';
import { npy } from './testing/writeFormats.ts';

const TRIP = { start: [2, 4], goals: [[28, 4]] };

/** 30 x 8 m of stored values, each worth `zScale` metres. */
function load(cellSizeM, zScale, storedAt) {
  const rows = Array.from({ length: 8 / cellSizeM }, (_, row) =>
    Array.from({ length: 30 / cellSizeM }, (_, column) =>
      storedAt((column + 0.5) * cellSizeM, (row + 0.5) * cellSizeM),
    ),
  );
  return loadTerrain({ kind: 'file', path: writeFiles({ 'a.npy': npy(rows) }), cellSizeM, zScale });
}

const slope = (x, y) => 0.13 * x + 0.04 * y;

test.each([
  ['whole metres on 1 m cells', 1, 1, (x, y) => Math.round(slope(x, y))],
  ['levels of 0.2 m on 0.1 m cells', 0.1, 0.2, (x, y) => Math.round(slope(x, y) / 0.2)],
  ['floats once rounded to 0.47 m', 0.5, 1, (x, y) => 0.47 * Math.round(slope(x, y) / 0.47) - 110],
])('a gentle slope stored as %s is low risk, and unresolved', async (_name, cellM, zScale, storedAt) => {
  const { plan } = await planOn(await load(cellM, zScale, storedAt), TRIP);
  expect(plan.admission).toBe('low');
  expect(plan.lengthM).toBeLessThan(26.6);
  expect(plan.unresolvedM).toBeCloseTo(plan.lengthM, 6);
});

test('a wall two levels high outlives the smoothing', async () => {
  const walled = (x, y) => Math.round(slope(x, y) / 0.2) + (x > 15 && x < 15.1 ? 2 : 0);
  expect((await refusalOf(planOn(await load(0.1, 0.2, walled), TRIP))).reason).toBe('no-route');
});

test.each([
  ['a wall one unit high on a floor', (x) => Number(x > 15 && x < 16), 1],
  ['real stairs on fine cells', (x) => 0.18 * Math.floor(x), 0.18],
])('%s is no terrace', async (_name, storedAt, riseM) => {
  const terrain = await load(0.1, 1, storedAt);
  const heightM = (xM) => terrain.heightsM[cellAt(terrain, xM, 4)];
  expect(heightM(15.05) - heightM(14.95)).toBeCloseTo(riseM, 5);
  expect(terrain.unresolved).not.toContain(1);
});

test('smoothing moves no height by more than half a step, and fills no hole', async () => {
  const storedAt = (x, y) => (x > 9 && x < 10 ? NaN : Math.round(5 * Math.sin(x / 3) + Math.cos(y)));
  const { heightsM, width, frame } = await load(0.1, 0.2, storedAt);
  const roundedM = (cell) =>
    0.2 * storedAt(((cell % width) + 0.5) / 10, 8 - (Math.floor(cell / width) + 0.5) / 10);
  const movesM = heightsM.map((heightM, cell) => Math.abs(frame.datumM + heightM - roundedM(cell)));
  expect(Math.max(...movesM.filter(Number.isFinite))).toBeCloseTo(0.1, 4);
  expect(heightsM.filter(Number.isNaN)).toHaveLength(10 * 80);
});
