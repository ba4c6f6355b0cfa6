import { describe, expect, it } from 'vitest';
import { distanceM } from '#app/geometry/frames.ts';
import { cellAt, cellCentre, createHeightGrid, type HeightGrid } from '#app/terrain/heightGrid.ts';
import { at } from './paths.ts';
import { expectWithin, rootMeanSquare } from './testing/measure.ts';
import { varySurface, VARIANTS, type Variant } from './variants.ts';

const SHAPE = { width: 240, height: 200, cellM: 0.05 };
const GROUNDS = {
  flat: createHeightGrid(SHAPE, () => 1),
  slope: createHeightGrid(SHAPE, (xM) => 0.3 * xM),
  rough: createHeightGrid(SHAPE, (xM) => (Math.floor(xM / 0.2) % 2) * 0.03),
  edge: createHeightGrid(SHAPE, (xM) => (Math.floor(xM / 0.2) % 2) * 0.12),
};

function changesM(ground: HeightGrid, variant: Variant, seed = 1): number[] {
  const { heightsM } = varySurface(ground, variant, seed, []);
  const isInland = (cell: number) => Math.abs(cellCentre(ground, cell).xM - 6) < 5;
  return Array.from(heightsM, (heightM, cell) => heightM - ground.heightsM[cell]).filter((_, cell) =>
    isInland(cell),
  );
}

function extremes(values: number[]): number[] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

describe('physical variants', () => {
  it('leave the baseline as it is, in a copy', () => {
    const baseline = varySurface(GROUNDS.edge, 'baseline', 1, []);
    expect(baseline).toEqual(GROUNDS.edge);
    expect(baseline.heightsM).not.toBe(GROUNDS.edge.heightsM);
  });

  it.each(VARIANTS.slice(1))('add 6 mm of noise to flat ground in "%s"', (variant) => {
    expectWithin(rootMeanSquare(changesM(GROUNDS.flat, variant)), 0.0055, 0.0065);
  });

  it.each([
    ['slope', -0.045, 0.045],
    ['rough', 0, 0.16],
    ['edge', -0.07, 0.09],
  ] as const)('move %s ground by %d to %d m, in its own variant and in "mixed"', (kind, lowM, highM) => {
    const own = changesM(GROUNDS[kind], kind);
    expect(extremes(own)).toEqual([expect.closeTo(lowM, 4), expect.closeTo(highM, 4)]);
    expect(changesM(GROUNDS[kind], 'mixed')).toEqual(own);
    expect(rootMeanSquare(changesM(GROUNDS[kind], 'flat'))).toBe(0);
  });

  it('follow the seed', () => {
    expect(changesM(GROUNDS.flat, 'flat', 7)).toEqual(changesM(GROUNDS.flat, 'flat', 7));
    expect(changesM(GROUNDS.flat, 'flat', 7)[0]).not.toBe(changesM(GROUNDS.flat, 'flat', 8)[0]);
  });

  it('spare protected points and walls', () => {
    const start = at(3, 4);
    const ground = createHeightGrid(SHAPE, (xM) => 0.3 * xM + (xM > 8 ? 0.5 : 0));
    const { heightsM } = varySurface(ground, 'mixed', 1, [start]);
    const changed = [...heightsM.keys()]
      .filter((cell) => heightsM[cell] !== ground.heightsM[cell])
      .map((cell) => cellCentre(ground, cell));
    expectWithin(extremes(changed.map((point) => distanceM(point, start)))[0], 0.8, 0.9);
    expectWithin(extremes(changed.map(({ xM }) => Math.abs(xM - 8)))[0], 0.2, 0.3);
  });

  it.each([0.05, 0.1, 5])('do not spread unknown ground on %d m cells', (cellM) => {
    const ground = createHeightGrid({ width: 30, height: 20, cellM }, () => 0);
    ground.heightsM[cellAt(ground, 9 * cellM, 9 * cellM)] = NaN;
    expect(varySurface(ground, 'mixed', 1, []).heightsM.filter(Number.isNaN)).toHaveLength(1);
  });
});
