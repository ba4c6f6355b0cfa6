import { wrapRad } from '#app/geometry/angles.ts';
import { bearingRad, distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { lerp } from '#app/geometry/scalars.ts';
import { createRandom, type Random } from '#app/random.ts';
import { heightAt, PLANNING_CELL_M, type HeightGrid } from '#app/terrain/heightGrid.ts';
import { addFeature, type Feature, type RoundFeature } from './features.ts';
import { anyYawRad, pointNear, scatter } from './layout.ts';
import type { Layout, Range, TerrainClass, Undulation } from './layout.ts';
import { addNoise, smoothNoise, type NoiseScale } from './noise.ts';
import { at, pathLengthM } from './paths.ts';
import { EJECTA_REACH } from './shapes.ts';
import { forCellsNear, levelGround, resample, smoothStep } from './surface.ts';

const MAP_SIDE_M = 24;
const EDGE_MARGIN_M = 1.2;
const STRAIGHT_M: Range = [9.83, 22.09];
const ROUTE_M: Range = [12.76, 33.79];
const MAX_SHIFT_M = 1;
const MAX_START_TURN_RAD = Math.PI / 4;

const GENTLE_UNDULATION: Undulation = { amplitudeM: 0.15, smoothingM: 1.8 };
const REGOLITH: NoiseScale = { smoothingM: 0.2, deviationM: 0.003 };
const WORN_CRATERS = 14;
/** Around the start and the goal the undulation is level out to the first radius, and whole from the second. */
const PAD_M: Range = [0.6, 2.4];

export interface GeneratedTerrain {
  /** What the robot walks on, in 0.05 m cells. */
  surface: HeightGrid;
  /** What the planner is given: the same ground in 0.1 m cells. */
  grid: HeightGrid;
  start: Pose;
  goal: MapPoint;
  /** A walkable way from the start to the goal. It is not the shortest. */
  referenceRoute: MapPoint[];
  /** The class's own landforms, in the map frame. */
  features: Feature[];
}

/** Mirrors, turns and shifts a layout onto the map. */
function place(layout: Layout, random: Random): Layout {
  const mirror = random.index(2) === 0 ? 1 : -1;
  const turnRad = anyYawRad(random);
  const centre = pointNear(random, at(MAP_SIDE_M / 2, MAP_SIDE_M / 2), MAX_SHIFT_M);
  const move = <Point extends MapPoint>(point: Point): Point => ({
    ...point,
    xM: centre.xM + point.xM * Math.cos(turnRad) - mirror * point.yM * Math.sin(turnRad),
    yM: centre.yM + point.xM * Math.sin(turnRad) + mirror * point.yM * Math.cos(turnRad),
  });
  const features = layout.features.map((feature) =>
    feature.kind === 'band'
      ? { ...feature, path: feature.path.map(move) }
      : { ...move(feature), yawRad: turnRad + mirror * (feature.yawRad ?? 0) },
  );
  return { ...layout, route: layout.route.map(move), features };
}

function isWithin(value: number, [low, high]: Range): boolean {
  return value >= low && value <= high;
}

function isValidRoute(route: MapPoint[]): boolean {
  const insideM: Range = [EDGE_MARGIN_M, MAP_SIDE_M - EDGE_MARGIN_M];
  return (
    isWithin(distanceM(route[0], route[route.length - 1]), STRAIGHT_M) &&
    isWithin(pathLengthM(route), ROUTE_M) &&
    route.every(({ xM, yM }) => isWithin(xM, insideM) && isWithin(yM, insideM))
  );
}

/** A small, shallow crater anywhere on the map. Every class has some, so that easy ground is not all alike. */
function drawWornCrater(random: Random): RoundFeature {
  const centre = at(random.uniform(0, MAP_SIDE_M), random.uniform(0, MAP_SIDE_M));
  const radiusM = random.uniform(0.4, 1.2);
  const depthM = radiusM * random.uniform(0.05, 0.15);
  return { kind: 'crater', ...centre, radiusM, depthM, rimM: depthM / 4, wear: 0.8 };
}

function addUndulation(surface: HeightGrid, random: Random, undulation: Undulation, pads: MapPoint[]): void {
  const noise = smoothNoise(surface, random, undulation.smoothingM);
  for (const pad of pads) {
    const level = heightAt({ ...surface, heightsM: noise }, pad.xM, pad.yM);
    forCellsNear(surface, pad, PAD_M[1], (cell, eastM, northM) => {
      noise[cell] = lerp(level, noise[cell], smoothStep(...PAD_M, Math.hypot(eastM, northM)));
    });
  }
  let peak = 0;
  for (let cell = 0; cell < noise.length; cell++) peak = Math.max(peak, Math.abs(noise[cell]));
  const scaleM = undulation.amplitudeM / peak;
  for (let cell = 0; cell < noise.length; cell++) surface.heightsM[cell] += scaleM * noise[cell];
}

/** One 24 m map of a class with its task. Every 32-bit seed gives a valid one. */
export function generateTerrain(terrainClass: TerrainClass, seed: number): GeneratedTerrain {
  const random = createRandom(...new TextEncoder().encode(terrainClass.id), seed);
  let layout: Layout;
  do layout = place(terrainClass.draw(random, seed), random);
  while (!isValidRoute(layout.route));

  const { route, features, undulation = GENTLE_UNDULATION } = layout;
  const start = route[0];
  const goal = route[route.length - 1];
  const yawRad = wrapRad(bearingRad(start, goal) + random.uniform(-MAX_START_TURN_RAD, MAX_START_TURN_RAD));

  const surface = levelGround(MAP_SIDE_M);
  const wornCraters = scatter(route, WORN_CRATERS, () => drawWornCrater(random), EJECTA_REACH);
  for (const feature of [...features, ...wornCraters]) addFeature(surface, random, feature);
  addUndulation(surface, random, undulation, [start, goal]);
  addNoise(surface, random, REGOLITH);
  const grid = resample(surface, PLANNING_CELL_M);
  return { surface, grid, start: { ...start, yawRad }, goal, referenceRoute: route, features };
}
