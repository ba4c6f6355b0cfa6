import { expect, it } from 'vitest';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { SAMPLES } from './samples.ts';
import { TERRAIN_CLASSES } from './terrainClasses.ts';
import { worstGround } from './testing/measure.ts';

it('offers the crater field first, and then every class', () => {
  expect(SAMPLES.map(({ id }) => id)).toEqual(['crater-field', ...TERRAIN_CLASSES.map(({ id }) => id)]);
});

it.each(SAMPLES)('$name starts and ends on easy ground, on the planning grid', (sample) => {
  const { grid, start, goals } = sample.build();
  expect(grid.cellM).toBe(0.1);
  expect(grid.heightsM.every(Number.isFinite)).toBe(true);
  for (const { xM, yM } of [start, ...goals]) expect(cellAt(grid, xM, yM)).not.toBe(-1);
  expect(worstGround(grid, [start, ...goals], 0.7).slopeDeg).toBeLessThan(15);
});
