import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { ARRIVAL_RADIUS_M, COMMAND_PERIOD_S, trackTarget } from '#app/robot/referenceTracker.ts';
import { sharedPath } from '#app/testing/sharedFiles.ts';
import { loadController } from '#simulator/controller/controller.ts';
import { groundOf } from '#simulator/physics/ground.ts';
import { createSimulation } from '#simulator/simulation.ts';
import type { GeneratedTerrain } from '#simulator/terrain/generate.ts';
import { UNSTRUCTURED_SUITE } from '#simulator/terrain/suite.ts';
import type { Figures } from './benchmark.ts';

/** Walks every task through its waypoints with no planner, and counts those that do not arrive. */
async function failedTasks(waypointsOf: (terrain: GeneratedTerrain) => MapPoint[]): Promise<number> {
  const { tasks, limitS } = UNSTRUCTURED_SUITE;
  const controller = await loadController(sharedPath('controllers/robot_lab'));
  const simulation = await createSimulation(controller, tasks.length);
  const runs = simulation.robots.map((robot, task) => {
    const terrain = tasks[task].build();
    robot.place({ ground: groundOf(terrain.surface), pose: terrain.start, seed: 1 });
    return { robot, ahead: waypointsOf(terrain) };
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
  return runs.filter(({ ahead }) => ahead.length > 0).length;
}

/** Whether the suite is hard and feasible, for a published policy. */
export async function run(): Promise<Figures> {
  return {
    tasks: UNSTRUCTURED_SUITE.tasks.length,
    failedHeadingForGoal: await failedTasks(({ goal }) => [goal]),
    failedOnReferenceRoute: await failedTasks(({ referenceRoute }) => [...referenceRoute]),
  };
}
