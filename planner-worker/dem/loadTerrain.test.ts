import { expect, test } from 'vitest';
import { demToMap, mapToDem } from '#app/geometry/frames.ts';
import { cellAt, cellCentre } from '#app/terrain/heightGrid.ts';
import { planOn, refusalOf } from '../testing/builders.ts';
import { writeTiff } from '../testing/writeTiff.ts';
import { loadTerrain } from './loadTerrain.ts';

const load = (settings) => loadTerrain({ kind: 'file', path: writeTiff(settings) });

function worstErrorM(terrain, elevationOf) {
  const errors = [...terrain.heightsM].map((heightM, cell) => {
    const { x, y } = mapToDem(terrain.frame, cellCentre(terrain, cell));
    return Math.abs(terrain.frame.datumM + heightM - elevationOf(x, y));
  });
  return Math.max(...errors.filter((error) => !Number.isNaN(error)));
}

test.each([
  ['north-up', [0.5, 0, 0, -0.5]],
  ['south-up', [0.5, 0, 0, 0.5]],
  ['rotated', [0.4, 0.3, 0.3, -0.4]],
  ['fine', [0.04, 0, 0, -0.04]],
])('a plane on a %s grid comes out as that plane, to its edges', async (_name, [a, b, d, e]) => {
  const plane = (x, y) => 900 + 0.2 * x - 0.1 * y;
  const sampleAt = (column, row) =>
    plane(a * (column + 0.5) + b * (row + 0.5), d * (column + 0.5) + e * (row + 0.5));
  const matrix = Float64Array.of(a, b, 0, 0, d, e, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);
  const terrain = await load({
    width: 20,
    height: 15,
    sampleAt,
    tags: { 33550: undefined, 33922: undefined, 34264: matrix },
  });
  expect(worstErrorM(terrain, plane)).toBeLessThan(0.001);
  const knownM2 = terrain.heightsM.filter(Number.isFinite).length / 100;
  expect(knownM2 / (300 * Math.abs(a * e - b * d))).toBeCloseTo(1, 1);
});

test('a coarse slope stays walkable, and is flagged unresolved', async () => {
  const terrain = await load({ width: 10, height: 5, cell: 2, sampleAt: (column) => 0.4 * column });
  const { plan } = await planOn(terrain, { start: [2, 5], goals: [[18, 5]] });
  expect(plan.admission).toBe('low');
  expect(plan.unresolvedM).toBeCloseTo(plan.lengthM, 6);
  expect((await load({ width: 10, height: 5, cell: 0.25 })).unresolved).not.toContain(1);
});

test('a hole stays unknown, exactly, and bends nothing around it', async () => {
  const sampleAt = (column, row) => (column === 4 && row === 4 ? -9999 : 50 + 0.1 * (column + 0.5));
  const terrain = await load({ width: 9, height: 9, cell: 1, sampleAt, noData: '-9999' });
  expect(terrain.heightsM.filter(Number.isNaN)).toHaveLength(100);
  expect(terrain.heightsM[cellAt(terrain, 4.05, 4.95)]).toBeNaN();
  expect(worstErrorM(terrain, (x) => 50 + 0.1 * x)).toBeLessThan(0.001);
});

test('a post or a hole thinner than a planning cell survives', async () => {
  const sampleAt = (column, row) => (row !== 20 ? 0 : column === 10 ? 0.5 : column === 35 ? NaN : 0);
  const { heightsM } = await load({ width: 50, height: 50, cell: 0.02, sampleAt });
  expect(heightsM).toContain(0.5);
  expect(heightsM.some(Number.isNaN)).toBe(true);
});

test('a route at a northing of 4,000,000 m keeps its centimetres', async () => {
  const terrain = await load({ width: 100, height: 100, corner: [500000.123, 4000010.456], epsg: 32630 });
  const { plan } = await planOn(terrain, {
    start: [500001.01, 4000002.03],
    goals: [[500008.07, 4000008.09]],
  });
  expect(mapToDem(terrain.frame, plan.route.at(-1))).toEqual({
    x: expect.closeTo(500008.07, 6),
    y: expect.closeTo(4000008.09, 6),
  });
});

test('degrees become metres, each axis by its own scale', async () => {
  const terrain = await load({ width: 20, height: 20, cell: 1e-5, corner: [10, 60], epsg: 4326 });
  expect(demToMap(terrain.frame, { x: 10.0002, y: 60 })).toEqual({
    xM: expect.closeTo(11.16, 2),
    yM: expect.closeTo(22.28, 2),
  });
});

test('more than the largest region, or no heights at all, is refused', async () => {
  expect((await refusalOf(load({ width: 110, height: 110, cell: 100 }))).message).toMatch(
    /11.0 x 11.0 km.*Crop/,
  );
  expect((await refusalOf(load({ width: 9, height: 9, sampleAt: () => NaN }))).message).toMatch(
    /every cell is NoData/,
  );
});
