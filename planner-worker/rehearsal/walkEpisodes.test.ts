import { afterAll, expect, test } from 'vitest';
import { toDeg } from '#app/geometry/angles.ts';
import { distanceM } from '#app/geometry/frames.ts';
import { loadController } from '#simulator/controller/controller.ts';
import { groundOf } from '#simulator/physics/ground.ts';
import { missionCourse } from '../executive/missionCourse.ts';
import { bodyClearanceM } from '../ground/footprint.ts';
import { placeWaypoints } from '../planning/waypoints.ts';
import { box, planOn, setUp, terrainOf, within } from '../testing/builders.ts';
import { surveyedWorld } from './surveyErrors.ts';
import { filmEpisode, walkEpisodes } from './walkEpisodes.ts';

const controller = await loadController('blind');
afterAll(() => controller.dispose());

async function episodeOn(terrain, { navigator = 'tiered', deadlineS = 60, seed = 0, world, ...settings }) {
  const { pipeline, scene, mission } = await setUp(terrain, {
    start: [1.5, 4],
    goals: [[8, 4]],
    ...settings,
  });
  const { start, goals } = placeWaypoints(scene, mission);
  return {
    scene,
    placement: { ...surveyedWorld(terrain, start, seed), ...(world && { ground: world }) },
    course: missionCourse(pipeline, scene, { navigator, goals, deadlineS, seed }),
  };
}

const film = async (terrain, settings) => filmEpisode(controller, await episodeOn(terrain, settings));
const FLAT = terrainOf(10, 8);
const WALLED = terrainOf(10, 8, (x) => (within(x, 5, 5.5) ? 1 : 0));

test('the robot visits its goals in turn, and comes to rest at the last without overshooting', async () => {
  const goals = [
    { xM: 6, yM: 6.5 },
    { xM: 6, yM: 1.5 },
  ];
  const run = await film(FLAT, { goals: goals.map(({ xM, yM }) => [xM, yM]) });
  expect(run.outcome).toBe('arrived');
  const turning = run.frames.find(({ goalIndex }) => goalIndex === 1);
  expect(distanceM(turning.robot.pose, goals[0])).toBeLessThanOrEqual(0.35);
  expect(run.lengthM).toBeCloseTo(9.6, 0);

  const after = run.frames.filter(({ robot }) => robot.timeS >= run.timeS);
  expect(after.every(({ command, mode }) => mode === 'ended' && command.forwardMps === 0)).toBe(true);
  expect(Math.min(...after.map(({ robot }) => robot.pose.yM))).toBeGreaterThan(1.5);
  expect(distanceM(after.at(-1).robot.pose, after.at(-15).robot.pose)).toBeLessThan(0.02);
});

test('it threads a narrow gap between zones, and its body never enters them', async () => {
  const zones = [box('keep-out', 4, -1, 6, 5.49), box('keep-out', 4, 6.31, 6, 9)];
  const episode = await episodeOn(FLAT, { zones });
  const { outcome, frames } = await filmEpisode(controller, episode);
  expect(outcome).toBe('arrived');
  const clearances = frames.map(({ robot }) => bodyClearanceM(episode.scene.ground, robot.pose, 1));
  expect(Math.min(...clearances)).toBeGreaterThan(0.05);
});

test('a robot sent at a wall that its map lacks fails, and is labelled so', async () => {
  const run = await film(FLAT, { world: groundOf(WALLED) });
  // Whether its knees or its trunk meet the wall first is the controller's affair.
  expect(['body-contact', 'stuck']).toContain(run.outcome);
  expect(run.nonFootContact).toBe(true);
  expect(run.end.xM).toBeCloseTo(4.7, 0);
});

test('sent straight at a wall on its map, it is held by the guard, backs off, and is stuck', async () => {
  const run = await film(WALLED, { navigator: 'straight' });
  expect(run).toMatchObject({ outcome: 'stuck', nonFootContact: false });
  expect(new Set(run.frames.map(({ mode }) => mode))).toEqual(
    new Set(['walking', 'guarded', 'recovering', 'ended']),
  );
});

test('with no way through, there is no valid candidate', async () => {
  expect((await film(WALLED, {})).outcome).toBe('no-valid-candidate');
});

test('a run ends at its deadline', async () => {
  expect(await film(FLAT, { deadlineS: 2 })).toMatchObject({ outcome: 'timeout', timeS: 2 });
});

test('a robot beside a rock steps out and leaves', async () => {
  const rock = terrainOf(10, 8, (x, y) => (within(x, 2.05, 3) && within(y, 3, 5) ? 0.5 : 0));
  expect((await film(rock, {})).outcome).toBe('arrived');
});

test('a seed gives the same run alone, filmed or among others, and another seed a different one', async () => {
  const episodes = await Promise.all([1, 2].map((seed) => episodeOn(FLAT, { seed })));
  const [first, second] = await walkEpisodes(controller, episodes);
  expect(await film(FLAT, { seed: 2 })).toMatchObject(second);
  expect(first.energyJ).not.toBe(second.energyJ);
});

test('survey errors are a few centimetres, and seed 0 has none', () => {
  const ramp = terrainOf(40, 8, (x) => 0.1 * x);
  const errorsM = (seed) => {
    const { ground } = surveyedWorld(ramp, { xM: 1, yM: 1, yawRad: 0 }, seed);
    return Array.from({ length: 380 }, (_, step) => ground.heightM(1 + step / 10, 4) - 0.1 * (1 + step / 10));
  };
  const rmsM = (seed) => Math.hypot(...errorsM(seed)) / Math.sqrt(380);
  expect(rmsM(0)).toBeLessThan(1e-6);
  expect(rmsM(1)).toBeGreaterThan(0.008);
  expect(rmsM(1)).toBeLessThan(0.03);
});

test.each(['tiered', 'rays', 'roadmap'])(
  '%s keeps to a slow zone’s speed, and faces and waits at a goal, as planned',
  async (navigator) => {
    const settings = {
      navigator,
      goals: [[6, 4, { headingDeg: -100, waitS: 4 }]],
      zones: [{ ...box('slow', 3, -1, 4.5, 9), speedMps: 0.3 }],
    };
    const run = await film(FLAT, settings);
    expect(run.outcome).toBe('arrived');
    const inZone = run.frames.filter(({ robot }) => within(robot.pose.xM, 3, 4.5));
    expect(
      Math.max(...inZone.map(({ command }) => Math.hypot(command.forwardMps, command.leftMps))),
    ).toBeCloseTo(0.3, 5);
    expect(inZone.at(-1).robot.timeS - inZone[0].robot.timeS).toBeGreaterThan(4.5);

    const waiting = run.frames.filter(({ mode }) => mode === 'waiting').map(({ robot }) => robot);
    expect(waiting.at(-1).timeS - waiting[0].timeS).toBeCloseTo(4, 0);
    expect(Math.abs(toDeg(waiting.at(-1).pose.yawRad) + 100)).toBeLessThan(6);
    expect(distanceM(waiting.at(-1).pose, { xM: 6, yM: 4 })).toBeLessThan(0.35);
    const { plan } = await planOn(FLAT, { start: [1.5, 4], ...settings });
    expect(run.timeS / plan.timeS).toSatisfy((ratio) => ratio > 0.85 && ratio < 1.15);
  },
);
