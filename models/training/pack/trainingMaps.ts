import { toRad } from '#app/geometry/angles.ts';
import type { MapPoint } from '#app/geometry/frames.ts';
import type { HardLimits } from '#app/planner/packCard.ts';
import { createRandom, type Random } from '#app/random.ts';
import { createHeightGrid, heightAt, PLANNING_CELL_M, type HeightGrid } from '#app/terrain/heightGrid.ts';
import { measureSurface, type Surface } from '#planner-worker/ground/surface.ts';
import { terrainLayers, type TerrainLayers } from '#planner-worker/packs/learned/terrainLayers.ts';
import { groundOf, type Ground } from '#simulator/physics/ground.ts';
import { addNoise } from '#simulator/terrain/noise.ts';
import { addCrater, addRock } from '#simulator/terrain/shapes.ts';
import { trainingTask } from '#simulator/terrain/suite.ts';
import { forCellsNear, levelGround, resample } from '#simulator/terrain/surface.ts';
import { VARIANTS, varySurface } from '#simulator/terrain/variants.ts';

const SIDE_M = 24;
/** Past the maps of the `training` suite, so that tuning on those is also tuning on unseen ground. */
const FIRST_TASK = 10_000;
/** Seven kinds in turn against ten splits, so that every split holds every kind. */
const KINDS = ['class', 'natural', 'class', 'coarse', 'class', 'natural', 'class'] as const;
const COARSE_CELLS_M = [0.25, 0.5, 1];
const MAP_STREAM = 11;

export type Split = 'train' | 'validation' | 'test';

/** Whole maps are held out, because executions on one map share its landforms. */
export function splitOf(mapIndex: number): Split {
  return mapIndex % 10 === 1 ? 'validation' : mapIndex % 10 === 2 ? 'test' : 'train';
}

export interface TrainingMap {
  /** What the planner is given. */
  grid: HeightGrid;
  surface: Surface;
  layers: TerrainLayers;
  /** What the robot walks on, which holds detail that the grid lacks. */
  world(): Ground;
}

/** A hillside with relief at every scale, strewn with rocks and hollows. */
function naturalGround(random: Random): HeightGrid {
  const fallRad = random.uniform(0, 2 * Math.PI);
  const grade = Math.tan(toRad(22 * random.uniform() ** 2));
  const ground = createHeightGrid(
    levelGround(SIDE_M),
    (xM, yM) => grade * (xM * Math.cos(fallRad) + yM * Math.sin(fallRad)),
  );
  for (const smoothingM of [2.4, 1, 0.4, 0.15]) {
    addNoise(ground, random, { smoothingM, deviationM: smoothingM * random.uniform(0.02, 0.26) });
  }
  const anywhere = (): MapPoint => ({ xM: random.uniform(0, SIDE_M), yM: random.uniform(0, SIDE_M) });
  for (let count = random.index(6); count > 0; count--) {
    const radiusM = random.uniform(0.8, 3);
    const depthM = radiusM * random.uniform(0.1, 0.5);
    addCrater(ground, { ...anywhere(), radiusM, depthM, rimM: 0.25 * depthM, wear: random.uniform() });
  }
  for (let count = 10 + random.index(120); count > 0; count--) {
    const radiusM = 0.12 + 0.7 * random.uniform() ** 3;
    addRock(ground, random, { ...anywhere(), radiusM, heightM: radiusM * random.uniform(0.3, 1.3) });
  }
  return ground;
}

/** A DEM of some ground, with the noise and the holes of a real survey. */
function surveyed(ground: HeightGrid, cellM: number, random: Random): HeightGrid {
  const source = resample(ground, cellM);
  addNoise(source, random, { smoothingM: 0.05, deviationM: random.uniform(0, 0.012) });
  addNoise(source, random, { smoothingM: 0.5, deviationM: random.uniform(0, 0.015) });
  const shape = levelGround(SIDE_M, PLANNING_CELL_M);
  const grid = createHeightGrid(shape, (xM, yM) => heightAt(source, xM, yM));
  for (let holes = random.index(4); holes > 0; holes--) {
    const centre = { xM: random.uniform(0, SIDE_M), yM: random.uniform(0, SIDE_M) };
    forCellsNear(grid, centre, random.uniform(0.2, 1.2), (cell) => (grid.heightsM[cell] = NaN));
  }
  return grid;
}

function generate(index: number, random: Random): { grid: HeightGrid; world: () => HeightGrid } {
  const kind = KINDS[index % KINDS.length];
  if (kind === 'class') {
    const { grid, surface } = trainingTask(FIRST_TASK + index).build();
    const variant = VARIANTS[random.index(VARIANTS.length)];
    return { grid, world: () => varySurface(surface, variant, index, []) };
  }
  const ground = naturalGround(random);
  const cellM = kind === 'coarse' ? COARSE_CELLS_M[random.index(COARSE_CELLS_M.length)] : PLANNING_CELL_M;
  return { grid: surveyed(ground, cellM, random), world: () => ground };
}

/** The same for every controller, and never one that is evaluated on. */
export function trainingMap(index: number, limits: HardLimits): TrainingMap {
  const { grid, world } = generate(index, createRandom(index, MAP_STREAM));
  const surface = measureSurface(grid, limits);
  return { grid, surface, layers: terrainLayers(grid, surface), world: () => groundOf(world()) };
}
