import { expect, test } from 'vitest';
import { distanceM } from '#app/geometry/frames.ts';
import { advanceMotion } from '#app/robot/motion.ts';
import { STANDSTILL } from '#app/robot/robot.ts';
import { bodyClearanceM } from '../../ground/footprint.ts';
import { box, setUp, terrainOf, within } from '../../testing/builders.ts';
import { createNavigator } from '../createNavigator.ts';

const START = { xM: 1.5, yM: 2, yawRad: 0 };
const GOAL = { xM: 10.5, yM: 2 };
const FLAT = terrainOf(12, 8);

/** The errand holds no pack, risk or field, so a navigator that reached for one would throw. */
async function navigatorOn(map, { zones = [], seed = 1 } = {}) {
  const { terrain, surface, ground } = (await setUp(map, { zones })).scene;
  const errand = { scene: { terrain, surface, ground }, goal: GOAL, goalIndex: 0, speedMps: 0.8, seed };
  return { ground, navigator: await createNavigator('reachability', errand) };
}

/** Walks an ideal robot, with no guard to help it. */
async function walk({ ground, navigator }, start = START) {
  let motion = { pose: start, velocity: STANDSTILL };
  const poses = [];
  while (distanceM(motion.pose, GOAL) > 0.35 && poses.length < 600) {
    motion = advanceMotion(motion, (await navigator.steer(motion)).velocity, 0.1);
    poses.push(motion.pose);
  }
  expect(distanceM(motion.pose, GOAL)).toBeLessThanOrEqual(0.35);
  const clearanceM = Math.min(...poses.map((pose) => bodyClearanceM(ground, pose, 1)));
  return { poses, clearanceM, timeS: poses.length / 10 };
}

test('on open ground, shortcuts leave the straight line', async () => {
  const { poses } = await walk(await navigatorOn(FLAT));
  expect(Math.max(...poses.map(({ yM }) => Math.abs(yM - 2)))).toBeLessThan(0.21);
});

test('it rounds a wall with room to spare, and a seed repeats its run', async () => {
  const walled = terrainOf(12, 8, (x, y) => (within(x, 5.5, 6.5) && y < 4.5 ? 1 : 0));
  const run = await walk(await navigatorOn(walled));
  expect(run.clearanceM).toBeGreaterThan(0.12);
  expect(run.timeS).toBeLessThan(15);
  expect(await walk(await navigatorOn(walled))).toEqual(run);
  expect(await walk(await navigatorOn(walled, { seed: 2 }))).not.toEqual(run);
});

test('it gives up its wide margin for a narrow gap between zones', async () => {
  const zones = [box('keep-out', 5, -1, 7, 4.59), box('keep-out', 5, 5.41, 7, 9)];
  expect((await walk(await navigatorOn(FLAT, { zones }))).clearanceM).toBeGreaterThan(0.07);
});

test('it goes round broken ground that is not closed, and crosses it where there is no other way', async () => {
  const stones = (reachM) => (x, y) =>
    within(x, 5, 7) && y < reachM && (Math.floor(x / 0.2) + Math.floor(y / 0.2)) % 2 === 0 ? 0.09 : 0;
  const northmostM = async (reachM) =>
    Math.max(...(await walk(await navigatorOn(terrainOf(12, 8, stones(reachM))))).poses.map(({ yM }) => yM));
  expect(await northmostM(3.2)).toBeGreaterThan(3.2);
  expect(await northmostM(9)).toBeLessThan(3);
});

test('it steps away from a wall that it has no room to turn beside', async () => {
  const walled = terrainOf(12, 8, (x) => (x < 1.1 ? 1 : 0));
  const { clearanceM } = await walk(await navigatorOn(walled), { ...START, yawRad: Math.PI / 2 });
  expect(clearanceM).toBeGreaterThan(0.07);
});

test('told to reconsider, it plans from where the robot is', async () => {
  const setting = await navigatorOn(FLAT, { zones: [box('keep-out', 3, 3.5, 9, 4.5)] });
  await setting.navigator.steer({ pose: START, velocity: STANDSTILL });
  setting.navigator.reconsider();
  expect((await walk(setting, { xM: 4, yM: 6, yawRad: 0 })).clearanceM).toBeGreaterThan(0.12);
});

test('it sees no way to a goal that is walled off', async () => {
  const { navigator } = await navigatorOn(FLAT, { zones: [box('keep-out', 5, -1, 5.2, 9)] });
  expect(await navigator.steer({ pose: START, velocity: STANDSTILL })).toBeUndefined();
});
