import { toRad } from '#app/geometry/angles.ts';
import { distanceM, type Pose } from '#app/geometry/frames.ts';
import { clamp, lerp } from '#app/geometry/scalars.ts';
import { createRandom, type Random } from '#app/random.ts';
import { cellCentre, heightAt, type HeightGrid } from '#app/terrain/heightGrid.ts';
import type { Surfaces } from '#app/terrain/surfaces.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { groundOf, type Ground, type WalkedGrid } from '#simulator/physics/ground.ts';
import { smoothNoise, type NoiseScale } from '#simulator/terrain/noise.ts';
import type { Placement } from '#simulator/walker.ts';
import { windowAround } from '../ground/window.ts';

/** All of these are standard deviations. */
const REGISTRATION_M = 0.04;
const START_HEADING_RAD = toRad(5);
const HEIGHT_NOISE: NoiseScale = { smoothingM: 0.4, deviationM: 0.015 };
/** A coarser source hides more: this share of its cell, within the bounds. */
const ROUGHNESS = { smoothingM: 0.05, shareOfCell: 0.05, leastM: 0.005, mostM: 0.02 };
/** One patch of error is mirrored over the whole map, so that a large map costs no more than a small one. */
const PATCH = { width: 256, height: 256, cellM: 0.05 };
/** Cells this large hide whole rocks. These are domes of the sizes that a robot must cross unseen, most of them small. */
const ROCKS = { fromCellM: 0.75, perM2: 0.25, leastRadiusM: 0.05, mostRadiusM: 0.2, heightPerRadius: 0.7 };
const ERROR_STREAM = 7;

function scatterRocks(patch: HeightGrid, random: Random): void {
  const sideM = patch.width * patch.cellM;
  for (let rock = 0; rock < ROCKS.perM2 * sideM ** 2; rock++) {
    const centre = { xM: random.uniform(0, sideM), yM: random.uniform(0, sideM) };
    const radiusM = lerp(ROCKS.leastRadiusM, ROCKS.mostRadiusM, random.uniform() ** 2);
    for (const cell of windowAround(patch, centre, radiusM + patch.cellM).cells) {
      const awayM = distanceM(centre, cellCentre(patch, cell));
      if (awayM < radiusM)
        patch.heightsM[cell] += ROCKS.heightPerRadius * Math.sqrt(radiusM ** 2 - awayM ** 2);
    }
  }
}

function errorPatch({ sourceCellM }: Terrain, random: Random): HeightGrid {
  const roughnessM = clamp(ROUGHNESS.shareOfCell * sourceCellM, ROUGHNESS.leastM, ROUGHNESS.mostM);
  const fine = smoothNoise(PATCH, random, ROUGHNESS.smoothingM);
  const broad = smoothNoise(PATCH, random, HEIGHT_NOISE.smoothingM);
  const patch = {
    ...PATCH,
    heightsM: fine.map((value, cell) => roughnessM * value + HEIGHT_NOISE.deviationM * broad[cell]),
  };
  if (sourceCellM >= ROCKS.fromCellM) scatterRocks(patch, random);
  return patch;
}

function mirrored(positionM: number): number {
  const periodM = 2 * PATCH.width * PATCH.cellM;
  return Math.abs(positionM - periodM * Math.round(positionM / periodM));
}

/**
 * A world that the DEM could have been surveyed from: with roughness and rocks finer than its cells, errors in its heights,
 * and lying a little off from where the robot believes it to be. Seed 0 is the DEM itself.
 */
export function surveyedWorld(
  terrain: Terrain & WalkedGrid,
  start: Pose,
  seed: number,
  surfaces?: Surfaces,
): Placement {
  const exact = groundOf(terrain, [], surfaces);
  if (seed === 0) return { ground: exact, pose: start, seed };

  const random = createRandom(seed, ERROR_STREAM);
  const [eastM, northM] = [REGISTRATION_M * random.normal(), REGISTRATION_M * random.normal()];
  const pose = { ...start, yawRad: start.yawRad + START_HEADING_RAD * random.normal() };
  const patch = errorPatch(terrain, random);
  const ground: Ground = {
    sampleAtM: PATCH.cellM / 2,
    surfaces,
    follow: exact.follow,
    heightM: (xM, yM) => exact.heightM(xM + eastM, yM + northM) + heightAt(patch, mirrored(xM), mirrored(yM)),
  };
  return { ground, pose, seed };
}
