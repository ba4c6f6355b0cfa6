import { createRandom } from '#app/random.ts';
import { COMMAND_PERIOD_S, trackTarget } from '#app/robot/referenceTracker.ts';
import { openModel } from '#planner-worker/packs/learned/model.ts';
import { residualTracker } from '#planner-worker/packs/learned/residual.ts';
import type { TerrainLayers } from '#planner-worker/packs/learned/terrainLayers.ts';
import type { Tracker } from '#planner-worker/packs/pack.ts';
import type { Controller } from '#simulator/controller/controller.ts';
import { createSimulation, type Simulation } from '#simulator/simulation.ts';
import { Arena } from './Arena.ts';
import { LegWatch } from './LegWatch.ts';
import { trainResidual } from './trainResidual.ts';
import { sized, type Progress, type Workshop } from './workshop.ts';

const TRIAL = { maps: 60, firstMap: 2_000_000, robots: 16, stream: 23 };

/** What walks a leg, for any map. */
export type Executor = (layers: TerrainLayers) => () => Tracker;

export interface ChosenExecutor {
  /** Absent when the reference tracker alone is the executor. */
  residual?: Uint8Array;
  trial?: { legs: number; referenceClean: number; residualClean: number };
}

export async function openExecutor(residual?: Uint8Array): Promise<Executor> {
  if (!residual) return () => () => (state, target) => Promise.resolve(trackTarget(state.pose, target));
  const policy = await openModel(residual);
  return (layers) => () => residualTracker(policy, layers);
}

/** How many of one map's trial legs end in arrival with no non-foot contact. Every executor meets the same legs. */
async function cleanArrivals(
  simulation: Simulation,
  executor: Executor,
  arena: Arena,
  workshop: Workshop,
  mapIndex: number,
): Promise<number> {
  const random = createRandom(workshop.seed, TRIAL.stream, mapIndex);
  const walking = new Set(
    simulation.robots.map((robot, seed) => {
      const pose = arena.randomPose(random);
      robot.place({ ground: arena.world, pose, seed, gravityMps2: workshop.gravityMps2 });
      const watch = new LegWatch(robot.state(), arena.randomTarget(pose, 'marginal', random));
      return { robot, watch, track: executor(arena.map.layers)() };
    }),
  );
  let clean = 0;
  while (walking.size > 0) {
    for (const leg of walking) {
      const state = leg.robot.state();
      const verdict = leg.watch.judge(state);
      leg.robot.command(await leg.track(state, leg.watch.target));
      if (!verdict) continue;
      if (verdict === 'arrived' && !state.nonFootContact) clean++;
      leg.robot.park();
      walking.delete(leg);
    }
    await simulation.advance(COMMAND_PERIOD_S);
  }
  return clean;
}

/** Trains the residual policy, and keeps it only if it beats the reference tracker on maps that it has not seen. */
export async function chooseExecutor(
  controller: Controller,
  workshop: Workshop,
  onProgress: Progress,
): Promise<ChosenExecutor> {
  if (workshop.residualSteps === 0) return {};
  const residual = await trainResidual(controller, workshop, onProgress);
  onProgress('Trying both executors');
  const [alone, corrected] = [await openExecutor(), await openExecutor(residual)];
  const simulation = await createSimulation(controller, TRIAL.robots);
  const trial = { legs: 0, referenceClean: 0, residualClean: 0 };
  try {
    for (let index = TRIAL.firstMap; index < TRIAL.firstMap + sized(workshop, TRIAL.maps, 1); index++) {
      const arena = new Arena(index, workshop.hardLimits);
      if (!arena.hasRoom) continue;
      trial.legs += TRIAL.robots;
      trial.referenceClean += await cleanArrivals(simulation, alone, arena, workshop, index);
      trial.residualClean += await cleanArrivals(simulation, corrected, arena, workshop, index);
    }
  } finally {
    simulation.dispose();
  }
  return trial.residualClean > trial.referenceClean ? { residual, trial } : { trial };
}
