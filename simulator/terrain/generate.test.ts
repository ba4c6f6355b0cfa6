import { describe, expect, it } from 'vitest';
import { bearingRad, distanceM } from '#app/geometry/frames.ts';
import { nearestHeading } from '#app/geometry/angles.ts';
import { generateTerrain } from './generate.ts';
import { pathLengthM } from './paths.ts';
import { TERRAIN_CLASSES } from './terrainClasses.ts';
import { expectWithin, pointsAlong, worstGround } from './testing/measure.ts';

/** These hold every seed that the suite uses, and some that training does. */
const SEEDS = [1, 2, 3, 4, 5, 1000, 1001, 77_777, 2 ** 32 - 1];
const DIRECT_LINE_MAY_BE_OPEN = ['open-rough', 'moderate-risk', 'macro-cone'];

describe.each(TERRAIN_CLASSES)('$name', (terrainClass) => {
  it.each(SEEDS)('gives a valid task for seed %d', (seed) => {
    const { grid, start, goal, referenceRoute } = generateTerrain(terrainClass, seed);
    expect(distanceM(referenceRoute[0], start)).toBe(0);
    expect(referenceRoute.at(-1)).toEqual(goal);
    expectWithin(distanceM(start, goal), 9.83, 22.09);
    expectWithin(pathLengthM(referenceRoute), 12.76, 33.79);
    for (const { xM, yM } of referenceRoute) for (const edgeM of [xM, yM]) expectWithin(edgeM, 1.2, 22.8);

    expect(worstGround(grid, [start, goal], 0.7).slopeDeg).toBeLessThan(5);
    const onRoute = worstGround(grid, pointsAlong(referenceRoute), 0.45);
    expect(onRoute.stepM).toBeLessThan(0.16);
    expect(onRoute.slopeDeg).toBeLessThan(30);
    if (!DIRECT_LINE_MAY_BE_OPEN.includes(terrainClass.id)) {
      expect(worstGround(grid, pointsAlong([start, goal]), 0.3).stepM).toBeGreaterThan(0.16);
    }
  });

  it('faces many ways', () => {
    const tasks = SEEDS.map((seed) => generateTerrain(terrainClass, seed));
    const headings = new Set(tasks.map(({ start, goal }) => nearestHeading(bearingRad(start, goal))));
    expect(headings.size).toBeGreaterThanOrEqual(4);
  });
});

it('gives the planner the mean of the surface under each of its cells', () => {
  const { surface, grid } = generateTerrain(TERRAIN_CLASSES[1], 1000);
  expect(surface).toMatchObject({ width: 480, height: 480, cellM: 0.05 });
  expect(grid).toMatchObject({ width: 240, height: 240, cellM: 0.1 });
  const errorsM = grid.heightsM.map((heightM, cell) => {
    const corner = Math.floor(cell / 240) * 960 + (cell % 240) * 2;
    const sumM = [0, 1, 480, 481].reduce((sum, offset) => sum + surface.heightsM[corner + offset], 0);
    return Math.abs(heightM - sumM / 4);
  });
  expect(errorsM.every((errorM) => errorM < 1e-6)).toBe(true);
});
