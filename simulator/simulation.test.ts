import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { toDeg, toRad } from '#app/geometry/angles.ts';
import { distanceM } from '#app/geometry/frames.ts';
import { STANDSTILL } from '#app/robot/robot.ts';
import { createHeightGrid, heightAt } from '#app/terrain/heightGrid.ts';
import { loadController } from './controller/controller.ts';
import { SHIPPED_CONTROLLERS } from './controller/shipped.ts';
import { groundOf } from './physics/ground.ts';
import { createSimulation } from './simulation.ts';

const FORWARD = { ...STANDSTILL, forwardMps: 0.8 };
const START = { xM: 2, yM: 5, yawRad: 0 };
const gridOf = (heightOf) => createHeightGrid({ width: 200, height: 100, cellM: 0.1 }, heightOf);
const FLAT = gridOf(() => 0);
const WAVY = gridOf((x, y) => 0.06 * Math.sin(3 * x) * Math.cos(2 * y));

describe.each(SHIPPED_CONTROLLERS)('%s', async (name) => {
  const controller = await loadController(name);
  afterAll(() => controller.dispose());

  async function simulationOf(count) {
    const simulation = await createSimulation(controller, count);
    onTestFinished(() => simulation.dispose());
    return simulation;
  }

  async function walk(placement, seconds, velocity = FORWARD) {
    const simulation = await simulationOf(1);
    const [robot] = simulation.robots;
    robot.place({ pose: START, seed: 1, ...placement });
    robot.command(velocity);
    await simulation.advance(seconds);
    return robot.state();
  }

  test('walks as told, on the power that a Go2 draws', async () => {
    const state = await walk({ ground: groundOf(FLAT) }, 5);
    expect(state).toMatchObject({ timeS: 5, nonFootContact: false });
    expect(distanceM(state.pose, { xM: 6, yM: 5 })).toBeLessThan(0.4);
    expect(state.energyJ / 5).toBeGreaterThan(120);
    expect(state.energyJ / 5).toBeLessThan(240);
  });

  test('turns left on the spot', async () => {
    const { pose } = await walk({ ground: groundOf(FLAT) }, 2, { ...STANDSTILL, yawRateRadps: 1 });
    expect(Math.abs(pose.yawRad - 2)).toBeLessThan(0.25);
    expect(distanceM(pose, START)).toBeLessThan(0.1);
  });

  test.each([STANDSTILL, { ...FORWARD, leftMps: NaN }])(
    'stands still, on about 70 W, for %o',
    async (velocity) => {
      const state = await walk({ ground: groundOf(FLAT) }, 10, velocity);
      expect(distanceM(state.pose, START)).toBeLessThan(0.05);
      expect(Math.abs(state.energyJ / 10 - 70)).toBeLessThan(10);
    },
  );

  test.each([0, 90, 180, 225])('starts settled on a 25° slope 900 m up, facing %i°', async (yawDeg) => {
    const ground = groundOf(gridOf((x) => 900 + Math.tan(toRad(25)) * x));
    const state = await walk({ ground, pose: { ...START, yawRad: toRad(yawDeg) } }, 2, STANDSTILL);
    expect(state.nonFootContact).toBe(false);
    expect(distanceM(state.pose, START)).toBeLessThan(0.15);
    expect(state.zM - ground.heightM(state.pose.xM, state.pose.yM)).toBeCloseTo(0.34, 1);
    if (yawDeg === 0) expect(toDeg(state.pitchRad)).toBeLessThan(-10);
  });

  test('climbing costs at least the height gained', async () => {
    const level = await walk({ ground: groundOf(FLAT) }, 5);
    const climb = await walk({ ground: groundOf(gridOf((x) => 0.3 * (x - START.xM))) }, 5);
    expect(climb.energyJ - level.energyJ).toBeGreaterThan(15.2 * 9.81 * (climb.zM - level.zM));
  });

  test.each([
    ['a wall', groundOf(gridOf((x) => (x > 4 ? 1 : 0)))],
    ['an obstacle that the DEM lacks', groundOf(FLAT, [{ xM: 6, yM: 5, radiusM: 2, heightM: 1 }])],
  ])('sent at %s, it hits it and does not get through', async (_, ground) => {
    const state = await walk({ ground }, 4);
    expect(state.nonFootContact).toBe(true);
    expect(state.pose.xM).toBeLessThan(4);
  });

  test('unknown ground does not carry it', async () => {
    const ground = groundOf(gridOf((x) => (x > 4 ? NaN : 0)));
    expect((await walk({ ground }, 10)).fault).toBeDefined();
    await expect(walk({ ground, pose: { ...START, xM: 6 } }, 1)).rejects.toThrow('unknown ground');
  });

  test('friction and gravity are felt', async () => {
    const ground = groundOf(gridOf((x) => 0.3 * x));
    expect((await walk({ ground, friction: 0.1 }, 2, STANDSTILL)).pose.xM).toBeLessThan(START.xM - 0.5);
    const energyJ = async (gravityMps2) => (await walk({ ground, gravityMps2 }, 3, STANDSTILL)).energyJ;
    expect(await energyJ(7)).toBeLessThan(await energyJ(12));
  });

  test('the ground follows it across a map', async () => {
    const grid = createHeightGrid({ width: 2000, height: 20, cellM: 1 }, (x) => 0.15 * x);
    const state = await walk({ ground: groundOf(grid), pose: { xM: 1900, yM: 10, yawRad: 0 } }, 45);
    expect(state.pose.xM).toBeGreaterThan(1930);
    expect(state.zM - heightAt(grid, state.pose.xM, state.pose.yM)).toBeCloseTo(0.34, 1);
  });

  test('a seed gives the same run, whatever shares its batch and whatever its slot held before', async () => {
    const ground = groundOf(WAVY);
    const alone = await walk({ ground }, 3);
    expect((await walk({ ground, seed: 2 }, 3)).pose).not.toEqual(alone.pose);

    const simulation = await simulationOf(7);
    for (const [seed, robot] of simulation.robots.entries()) {
      robot.place({ ground, pose: { xM: 9, yM: 3, yawRad: seed }, seed, payloadKg: 2, friction: 0.5 });
      robot.command(FORWARD);
    }
    await simulation.advance(0.7);
    const robot = simulation.robots[4];
    robot.place({ ground, pose: START, seed: 1 });
    robot.command(FORWARD);
    await simulation.advance(1);
    robot.heightMap();
    simulation.robots[0].park();
    await simulation.advance(2);
    expect(robot.state()).toEqual(alone);
    expect(simulation.robots[0].state().timeS).toBe(1.7);
  });
});
