import { existsSync } from 'node:fs';
import { toRad } from '#app/geometry/angles.ts';
import { pointAlong } from '#app/geometry/frames.ts';
import { createRandom } from '#app/random.ts';
import { RefusalError } from '#app/refusal.ts';
import { groundOf } from '#simulator/physics/ground.ts';
import {
  buildEnergyMap,
  ENERGY_LIMIT_S,
  ENERGY_MAPS,
  TRIPS_PER_MAP,
} from '#simulator/terrain/energySuite.ts';
import { trainingTask, UNSTRUCTURED_SUITE } from '#simulator/terrain/suite.ts';
import { VARIANTS, varySurface } from '#simulator/terrain/variants.ts';
import type { Placement } from '#simulator/walker.ts';
import { generatedTerrain } from '../dem/sampleTerrain.ts';
import type { Pipeline, SceneSettings } from '../planning/Pipeline.ts';
import type { Scene } from '../planning/scene.ts';
import { placeWaypoints, type Waypoints } from '../planning/waypoints.ts';
import { walkedTerrain } from '../regional/walkedTerrain.ts';
import { surveyedWorld } from '../rehearsal/surveyErrors.ts';
import { readTaskFile, type FileTask } from './taskFile.ts';

/** Each suite's generated maps, by their index. `training` mirrors `unstructured` on other maps, for tuning. */
const SUITES = {
  unstructured: (index: number) => UNSTRUCTURED_SUITE.tasks[index],
  training: trainingTask,
};
/** The same for the maps with surfaces: each suite's edition of them. */
const ENERGY_SUITES = { energy: 0, 'energy-training': 1 };
const USUAL_SEEDS = 3;
const START_SHIFT_M = 0.15;
const START_TURN_RAD = toRad(30);

interface GeneratedTask {
  kind: 'generated';
  id: string;
  suite: keyof typeof SUITES;
  index: number;
  limitS: number;
}

/** One map, whose seeds take its start-goal pairs in turn. */
interface EnergyTask {
  kind: 'energy';
  id: string;
  edition: number;
  index: number;
  limitS: number;
}

/** Plain data, which a worker thread turns into a map. */
export type Task = GeneratedTask | EnergyTask | FileTask;

export interface StagedTask {
  scene: Scene;
  goalsOf(seed: number): Waypoints['goals'];
  /** Seeds count from 1. They differ in the start pose, and in ground that the map does not show. */
  worldOf(seed: number): Placement;
}

/** Enough to meet every start-goal pair. */
export function usualSeedCount(tasks: readonly Task[]): number {
  return tasks.some(({ kind }) => kind === 'energy') ? TRIPS_PER_MAP : USUAL_SEEDS;
}

export async function listTasks(suiteOrPath: string): Promise<Task[]> {
  if (Object.hasOwn(ENERGY_SUITES, suiteOrPath)) {
    const edition = ENERGY_SUITES[suiteOrPath as keyof typeof ENERGY_SUITES];
    return ENERGY_MAPS.map(({ family }, index) => ({
      kind: 'energy',
      id: `${family}-${index + 1}`,
      edition,
      index,
      limitS: ENERGY_LIMIT_S,
    }));
  }
  if (!Object.hasOwn(SUITES, suiteOrPath)) {
    if (existsSync(suiteOrPath)) return readTaskFile(suiteOrPath);
    const suites = Object.keys({ ...SUITES, ...ENERGY_SUITES }).join(', ');
    throw new RefusalError('invalid-input', `${suiteOrPath} is neither a task file nor a suite (${suites}).`);
  }
  const suite = suiteOrPath as keyof typeof SUITES;
  const { tasks, limitS } = UNSTRUCTURED_SUITE;
  return tasks.map((_, index) => ({ kind: 'generated', id: SUITES[suite](index).id, suite, index, limitS }));
}

export async function stageTask(
  pipeline: Pipeline,
  task: Task,
  settings: SceneSettings,
): Promise<StagedTask> {
  const job = { timingsMs: {} };
  if (task.kind === 'file') {
    const { terrain, surfaces } = await pipeline.land(job, task.mission.terrain, task.mission.surfaces);
    const scene = await pipeline.scene(job, terrain, { ...settings, surfaces });
    const { start, goals } = placeWaypoints(scene, task.mission);
    const world = await walkedTerrain(terrain, start);
    return { scene, goalsOf: () => goals, worldOf: (seed) => surveyedWorld(world, start, seed, surfaces) };
  }
  if (task.kind === 'energy') {
    const { grid, surfaces, trips } = buildEnergyMap(task.index, task.edition);
    const terrain = generatedTerrain(task.id, grid);
    const tripOf = (seed: number): (typeof trips)[number] => trips[(seed - 1) % trips.length];
    return {
      scene: await pipeline.scene(job, terrain, { ...settings, surfaces }),
      goalsOf: (seed) => [tripOf(seed).goal],
      worldOf: (seed) => surveyedWorld(terrain, tripOf(seed).start, seed, surfaces),
    };
  }

  const { grid, surface, start, goal } = SUITES[task.suite](task.index).build();
  const worldOf = (seed: number): Placement => {
    const random = createRandom(seed, task.index);
    // Three seeds in a row take every other variant, and neighbouring tasks take the rest.
    const variant = VARIANTS[(task.index + 2 * seed + Math.floor((seed - 1) / 3)) % VARIANTS.length];
    const pose = {
      ...pointAlong(start, random.uniform(0, 2 * Math.PI), random.uniform(0, START_SHIFT_M)),
      yawRad: start.yawRad + random.uniform(-START_TURN_RAD, START_TURN_RAD),
    };
    return {
      ground: groundOf(varySurface(surface, variant, random.index(2 ** 31), [start, goal])),
      pose,
      seed,
    };
  };
  return {
    scene: await pipeline.scene(job, generatedTerrain(task.id, grid), settings),
    goalsOf: () => [goal],
    worldOf,
  };
}
