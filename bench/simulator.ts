import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { CRUISE_SPEED_MPS, EARTH_GRAVITY_MPS2 } from '#app/robot/go2.ts';
import { COMMAND_PERIOD_S, trackTarget } from '#app/robot/referenceTracker.ts';
import { printProgress } from '#main/cli/report.ts';
import { bumpyHillTrials } from '#models/training/controller/courses.ts';
import { loadController, type Controller } from '#simulator/controller/controller.ts';
import { servosOf, stanceOf, TICK_S } from '#simulator/controller/spec.ts';
import { loadEngine } from '#simulator/physics/engine.ts';
import { Go2Physics } from '#simulator/physics/go2Physics.ts';
import { createSimulation } from '#simulator/simulation.ts';
import { DEFAULT_FRICTION, Walker } from '#simulator/walker.ts';
import type { Figures } from './benchmark.ts';

const ROBOTS = 32;
const WARM_UP_S = 3;
const MEASURED_S = 12;
const HOUR_S = 3600;
const MEMORY_WARM_UP_S = 600;

async function cpuSeconds(work: () => Promise<void> | void): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/**
 * Robots cross the bumpy hills under the tracker. After each tick a twin of each repeats the same physics with
 * nothing but `mj_step`, so both sides solve the same contacts and share any change in the machine's speed.
 */
async function measureSpeed(controller: Controller): Promise<Figures> {
  const { spec } = controller;
  const engine = await loadEngine();
  const simulation = await createSimulation(controller, ROBOTS);
  const conditions = { friction: DEFAULT_FRICTION, gravityMps2: EARTH_GRAVITY_MPS2, payloadKg: 0 };
  const walkers = simulation.robots.filter((robot) => robot instanceof Walker);
  const pairs = bumpyHillTrials(ROBOTS, 1).map((trial, index) => {
    const robot = walkers[index];
    const twin = new Go2Physics(engine, servosOf(spec));
    robot.place(trial);
    twin.place(trial.ground, trial.pose, stanceOf(spec), conditions);
    return { robot, twin, goal: trial.goal };
  });

  const spent = { oursS: 0, bareS: 0, simulatedS: 0 };
  for (let tick = 0; tick * TICK_S < WARM_UP_S + MEASURED_S; tick++) {
    const walking = pairs.filter(({ robot }) => robot.isActive);
    const oursS = await cpuSeconds(() => {
      if (tick % Math.round(COMMAND_PERIOD_S / TICK_S) === 0) {
        for (const { robot, goal } of walking) robot.command(trackTarget(robot.state().pose, goal));
      }
      return simulation.advance(TICK_S);
    });
    for (const { robot, twin } of walking) {
      twin.followTrunk();
      twin.views.targetsRad.set(robot.physics.views.targetsRad);
    }
    const bareS = await cpuSeconds(() => {
      for (const { twin } of walking) {
        for (let step = 0; step < spec.decimation; step++) engine.mj_step(twin.model, twin.data);
      }
    });
    if (tick * TICK_S < WARM_UP_S) continue;
    spent.oursS += oursS;
    spent.bareS += bareS;
    spent.simulatedS += walking.length * TICK_S;
  }

  const strayed = pairs.some(({ robot, twin }) => robot.physics.views.trunk[0] !== twin.views.trunk[0]);
  if (strayed)
    throw new Error('The bare loop did not repeat the same motion, so the two cannot be compared.');
  simulation.dispose();
  for (const { twin } of pairs) twin.dispose();
  return {
    realTimeFactor: spent.simulatedS / spent.oursS,
    shareOfBareStepRate: spent.bareS / spent.oursS,
    bareStepsPerS: spent.simulatedS / spec.physicsDt / spent.bareS,
  };
}

/** One robot walks for an hour over rolling ground, and asks for its height map as it goes. */
async function measureLongWalk(controller: Controller): Promise<Figures> {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc') as () => void;
  const simulation = await createSimulation(controller);
  const [robot] = simulation.robots;
  const heightM = (xM: number, yM: number): number => 0.05 * xM + 0.3 * Math.sin(xM / 2) * Math.cos(yM / 3);
  robot.place({ ground: { heightM, sampleAtM: 0 }, pose: { xM: 0, yM: 0, yawRad: 0 }, seed: 0 });
  const goal = { xM: 2 * HOUR_S * CRUISE_SPEED_MPS, yM: 0 };

  async function residentMbAfter(seconds: number): Promise<number> {
    for (let second = 0; second < seconds; second++) {
      robot.command(trackTarget(robot.state().pose, goal));
      robot.heightMap();
      await simulation.advance(1);
    }
    collectGarbage();
    return process.memoryUsage.rss() / 2 ** 20;
  }

  const beforeMb = await residentMbAfter(MEMORY_WARM_UP_S);
  const fromM = robot.state().pose.xM;
  const afterMb = await residentMbAfter(HOUR_S);
  const hourDistanceM = robot.state().pose.xM - fromM;
  simulation.dispose();
  return { memoryGrowthMbPerHour: afterMb - beforeMb, hourDistanceM };
}

export async function run(): Promise<Figures> {
  const blind = await loadController('blind');
  const perceptive = await loadController('perceptive');
  printProgress(`Timing ${ROBOTS} robots under each controller`);
  const speed = await measureSpeed(blind);
  const withScan = await measureSpeed(perceptive);
  printProgress('Walking one robot for an hour');
  return {
    ...speed,
    perceptiveRealTimeFactor: withScan.realTimeFactor,
    perceptiveShareOfBareStepRate: withScan.shareOfBareStepRate,
    ...(await measureLongWalk(blind)),
  };
}
