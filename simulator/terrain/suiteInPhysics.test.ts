import { describe, expect, it } from 'vitest';
import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { ARRIVAL_RADIUS_M, COMMAND_PERIOD_S, trackTarget } from '#app/robot/referenceTracker.ts';
import { hasShared, NO_SHARED, sharedPath } from '#app/testing/sharedFiles.ts';
import { loadController } from '../controller/controller.ts';
import { groundOf } from '../physics/ground.ts';
import { createSimulation } from '../simulation.ts';
import type { GeneratedTerrain } from './generate.ts';
import { UNSTRUCTURED_SUITE } from './suite.ts';

/** Walks every task through its waypoints with no planner, and names those that do not arrive. */
async function failedTasks(waypointsOf: (terrain: GeneratedTerrain) => MapPoint[]): Promise<string[]> {
  const { tasks, limitS } = UNSTRUCTURED_SUITE;
  const controller = await loadController(sharedPath('controllers/robot_lab'));
  const simulation = await createSimulation(controller, tasks.length);
  const runs = simulation.robots.map((robot, task) => {
    const terrain = tasks[task].build();
    robot.place({ ground: groundOf(terrain.surface), pose: terrain.start, seed: 1 });
    return { id: tasks[task].id, robot, ahead: waypointsOf(terrain) };
  });
  for (let timeS = 0; timeS < limitS; timeS += COMMAND_PERIOD_S) {
    for (const { robot, ahead } of runs.filter((run) => run.robot.isActive)) {
      const { pose } = robot.state();
      if (distanceM(pose, ahead[0]) < ARRIVAL_RADIUS_M) ahead.shift();
      if (ahead.length === 0) robot.park();
      else robot.command(trackTarget(pose, ahead[0]));
    }
    await simulation.advance(COMMAND_PERIOD_S);
  }
  simulation.dispose();
  await controller.dispose();
  return runs.filter(({ ahead }) => ahead.length > 0).map(({ id }) => id);
}

describe('the suite, walked by a published policy', { timeout: 180_000 }, () => {
  it('stops a robot that heads for the goal on at least half of the tasks', async (context) => {
    context.skip(!hasShared, NO_SHARED);
    expect((await failedTasks(({ goal }) => [goal])).length).toBeGreaterThanOrEqual(18);
  });

  it('can be walked along every reference route', async (context) => {
    context.skip(!hasShared, NO_SHARED);
    expect(await failedTasks(({ referenceRoute }) => [...referenceRoute])).toEqual([]);
  });
});
