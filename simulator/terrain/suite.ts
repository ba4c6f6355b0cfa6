import { generateTerrain, type GeneratedTerrain } from './generate.ts';
import type { TerrainClass } from './layout.ts';
import { TERRAIN_CLASSES } from './terrainClasses.ts';

/** A map with its start and goal. It holds no heights until it is built. */
export interface TerrainTask {
  /** The class and the seed: "crater-detour-3". */
  id: string;
  terrainClass: TerrainClass;
  seed: number;
  build(): GeneratedTerrain;
}

export interface Suite {
  name: string;
  /** When an episode ends. */
  limitS: number;
  tasks: readonly TerrainTask[];
}

/** The suite counts each class's seeds from 1. The app's samples and the training maps lie above those. */
export const SAMPLE_SEED = 101;
const FIRST_TRAINING_SEED = 1000;
/** Seeds are read as 32 bits, so a larger index would wrap round into the suite's. */
const TRAINING_TASKS = 2 ** 32 - FIRST_TRAINING_SEED;

function createTask(terrainClass: TerrainClass, seed: number): TerrainTask {
  const build = (): GeneratedTerrain => generateTerrain(terrainClass, seed);
  return { id: `${terrainClass.id}-${seed}`, terrainClass, seed, build };
}

/** For evaluation only: nothing is trained or tuned on it. A digest in its test keeps it frozen. */
export const UNSTRUCTURED_SUITE: Suite = {
  name: 'unstructured',
  limitS: 60,
  tasks: TERRAIN_CLASSES.flatMap((terrainClass) =>
    Array.from({ length: terrainClass.suiteTasks }, (_, task) => createTask(terrainClass, task + 1)),
  ),
};

/** Coprime with the suite's 36, so that a short run of indices already mixes the classes. */
const CLASS_STRIDE = 11;

/** A map that is never one of the suite's. Any 36 indices in a row hold the classes in the suite's proportions. */
export function trainingTask(index: number): TerrainTask {
  if (!Number.isInteger(index) || index < 0 || index >= TRAINING_TASKS) {
    throw new RangeError(`A training map's index is a whole number below ${TRAINING_TASKS}, not ${index}.`);
  }
  const { tasks } = UNSTRUCTURED_SUITE;
  return createTask(tasks[(index * CLASS_STRIDE) % tasks.length].terrainClass, FIRST_TRAINING_SEED + index);
}
