import { expect, test } from 'vitest';
import { NAVIGATORS } from '#app/mission/mission.ts';
import { box, planOn, refusalOf, terrainOf, touchesClosed } from '../testing/builders.ts';

const FLAT = terrainOf(10, 6);
const plan = async (settings) => (await planOn(FLAT, { start: [1, 3], goals: [[9, 3]], ...settings })).plan;
const slow = (speedMps, ...corners) => ({ ...box('slow', ...corners), speedMps });

test('a wait adds its time and the power of standing, at its own goal', async () => {
  const goals = (waitS) => [
    [5, 3, { waitS }],
    [9, 3],
  ];
  const [without, waiting] = [await plan({ goals: goals(0) }), await plan({ goals: goals(60) })];
  expect(waiting.timeS - without.timeS).toBeCloseTo(60);
  expect(waiting.energyJ - without.energyJ).toBeCloseTo(60 * 70);
  expect(waiting.lengthM).toBeCloseTo(without.lengthM);
  const [first, last] = waiting.departures.map((index) => waiting.route[index]);
  expect(first).toMatchObject({ xM: 5, timeS: expect.closeTo(65, 0) });
  expect(last).toBe(waiting.route.at(-1));
});

test('a heading costs its turn, and the next leg begins from it', async () => {
  const facing = (headingDeg) =>
    plan({
      goals: [
        [5, 3, { headingDeg }],
        [9, 3],
      ],
    });
  const [ahead, behind] = [await facing(0), await facing(180)];
  expect(behind.timeS - ahead.timeS).toBeGreaterThan(3);
  expect(behind.decisions.find(({ goalIndex }) => goalIndex === 1).from.yawRad).toBeCloseTo(Math.PI);
});

test('a heading needs room to turn', async () => {
  const zones = [box('keep-out', 6, 3.45, 10, 6)];
  await plan({ zones });
  expect(await refusalOf(plan({ zones, goals: [[9, 3, { headingDeg: 90 }]] }))).toMatchObject({
    message: expect.stringContaining('turn to its heading'),
    nearestValid: expect.anything(),
  });
});

test('a mission that returns ends at its start', async () => {
  const { route, lengthM, departures } = await plan({ returnsToStart: true });
  expect(route.at(-1)).toMatchObject({ xM: 1, yM: 3 });
  expect(lengthM).toBeCloseTo(16, 0);
  expect(departures).toHaveLength(2);
});

test.each(NAVIGATORS)('%s takes the time of a slow zone that it cannot avoid', async (navigator) => {
  const free = await plan({ navigator });
  const slowed = await plan({ navigator, zones: [slow(0.4, 3, -1, 7, 7)] });
  expect(slowed.timeS - free.timeS).toSatisfy((lostS) => lostS > 4.3 && lostS < 5.7);
  expect(slowed.energyJ).toBeGreaterThan(1.2 * free.energyJ);
});

test('a route goes round a slow zone where that is quicker, and the slower of two zones holds', async () => {
  const { route } = await plan({ zones: [slow(0.2, 3, 2, 7, 4), slow(0.8, 0, 0, 10, 6)] });
  expect(Math.max(...route.map(({ yM }) => Math.abs(yM - 3)))).toBeGreaterThan(0.9);
});

test('the whole body stays within a keep-in zone that bends', async () => {
  const polygon = [0.2, 0.2, 9.8, 0.2, 9.8, 5.8, 8.2, 5.8, 8.2, 1.8, 0.2, 1.8];
  const corners = [0, 2, 4, 6, 8, 10].map((at) => ({ x: polygon[at], y: polygon[at + 1] }));
  const zones = [{ kind: 'keep-in', polygon: corners }];
  const { scene, plan: bent } = await planOn(FLAT, { start: [1, 1], goals: [[9, 5]], zones });
  expect(touchesClosed(scene, bent.decisions)).toBe(false);
  expect(bent.route.every(({ xM, yM }) => xM > 8.2 + 0.155 || yM < 1.8 - 0.155)).toBe(true);
});
