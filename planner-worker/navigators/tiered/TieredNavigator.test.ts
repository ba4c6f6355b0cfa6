import { expect, test } from 'vitest';
import { setUp, terrainOf } from '../../testing/builders.ts';
import { candidateSlots } from './candidateSlots.ts';
import { TieredNavigator } from './TieredNavigator.ts';

const ROBOT = { xM: 8.05, yM: 8.05, yawRad: 0.3 };

async function navigatorTo(goal, terrain = terrainOf(30, 16), tuning = {}) {
  const { pipeline, job, scene } = await setUp(terrain, { tuning });
  return new TieredNavigator(scene, {
    goalIndex: 0,
    goal,
    fields: await pipeline.fields(job, scene, goal, 1),
  });
}

test('the five sources fill 203 slots, and the goal has one only within 7.2 m', () => {
  const slots = candidateSlots(ROBOT, { xM: 15.2, yM: 8.05 });
  const count = (source) => slots.filter((slot) => slot.source === source).length;
  expect(['body', 'world', 'goal-ray', 'goal-fan', 'goal'].map(count)).toEqual([140, 24, 12, 26, 1]);
  expect(candidateSlots(ROBOT, { xM: 15.3, yM: 8.05 })).toHaveLength(202);
});

test('candidates lie on cell centres within reach, one to a cell, and the goal keeps its own', async () => {
  // The third world candidate to the east falls in the goal's cell.
  const { candidates, rule } = await (await navigatorTo({ xM: 11.27, yM: 8.03 })).decide(ROBOT);
  const kept = candidates.filter(({ verdict }) => verdict !== 'merged');
  const places = kept.map(({ xM, yM }) => `${(xM * 10).toFixed(3)} ${(yM * 10).toFixed(3)}`);
  expect(candidates).toHaveLength(203);
  expect(new Set(places).size).toBe(kept.length);
  expect(places.filter((place) => !/^\d+\.500 \d+\.500$/.test(place))).toEqual([]);
  expect(Math.max(...kept.map(({ xM, yM }) => Math.hypot(xM - ROBOT.xM, yM - ROBOT.yM)))).toBeLessThanOrEqual(
    7.2,
  );
  expect(
    candidates.filter(({ xM, yM }) => Math.hypot(xM - 11.25, yM - 8.05) < 0.01).map(({ verdict }) => verdict),
  ).toEqual(['chosen', 'merged']);
  expect(rule).toBe('goal-priority');
});

test('a candidate behind a wall or off the map is removed before the pack is asked', async () => {
  const walled = terrainOf(30, 12, (x, y) => (Math.abs(x - 10) < 0.1 && y > 3 ? 1 : 0));
  const { candidates } = await (await navigatorTo({ xM: 25, yM: 8 }, walled)).decide(ROBOT);
  const verdictsOf = (isWanted) =>
    new Set(candidates.filter(isWanted).map(({ verdict, leg }) => leg ?? verdict));
  expect(verdictsOf(({ yM }) => yM > 12)).toEqual(new Set(['off-map']));
  expect(verdictsOf(({ xM, yM, verdict }) => xM > 10 && yM > 3 && yM < 12 && verdict !== 'merged')).toEqual(
    new Set(['closed-ground']),
  );
});

test('a leg is priced with the same λ as the field', async () => {
  const navigator = await navigatorTo({ xM: 28.05, yM: 8.05 }, undefined, { lambda: 4 });
  const { candidates } = await navigator.decide({ ...ROBOT, yawRad: 0 });
  const straightOn = candidates.filter(
    ({ yM, xM, score }) => score && xM > 8.1 && Math.abs(yM - 8.05) < 0.01,
  );
  expect(straightOn.length).toBeGreaterThan(10);
  for (const { leg, remaining } of straightOn)
    expect(leg.costS + remaining.low.costS).toBeCloseTo((5 * 20) / 0.8, 3);
});

test('a robot that falls behind its progress gets one recovery there, and no second', async () => {
  const navigator = await navigatorTo({ xM: 28, yM: 8 });
  expect((await navigator.decide({ ...ROBOT, xM: 20.05 })).previous).toBeUndefined();

  const recovery = await navigator.decide(ROBOT);
  expect(recovery.rule).toBe('recovery');
  expect(recovery.target.xM).toBeGreaterThan(ROBOT.xM);

  await navigator.decide({ ...ROBOT, xM: 20.05 });
  expect(await navigator.decide(ROBOT)).toBeUndefined();
});
