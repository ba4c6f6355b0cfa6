import type { MapPoint } from '#app/geometry/frames.ts';
import type { Random } from '#app/random.ts';
import type { HeightGrid } from '#app/terrain/heightGrid.ts';
import { forCellsNear, smoothStep } from './surface.ts';

/** A circle, or with `minorRadiusM` an ellipse whose `radiusM` lies along `yawRad`. */
export interface Outline extends MapPoint {
  radiusM: number;
  minorRadiusM?: number;
  yawRad?: number;
  /** The largest share of the radius by which lobes dent the outline. */
  dents?: number;
}

/** From 0 to 1 around the circle, with no symmetry that the eye would notice. */
function lobes(angleRad: number): number {
  return (
    (4 + 2 * Math.sin(3 * angleRad) + 1.3 * Math.sin(5 * angleRad + 1) + 0.7 * Math.sin(8 * angleRad + 3)) / 8
  );
}

/** Adds a height that depends on the distance from the centre in radii: 1 on the outline, and `reach` at most. */
export function addRadial(
  grid: HeightGrid,
  outline: Outline,
  reach: number,
  heightOf: (radii: number) => number,
): void {
  const { heightsM } = grid;
  const { radiusM, minorRadiusM = radiusM, yawRad = 0, dents = 0 } = outline;
  const cos = Math.cos(yawRad);
  const sin = Math.sin(yawRad);
  forCellsNear(grid, outline, reach * Math.max(radiusM, minorRadiusM), (cell, eastM, northM) => {
    const along = (eastM * cos + northM * sin) / radiusM;
    const across = (northM * cos - eastM * sin) / minorRadiusM;
    const dent = dents > 0 ? dents * lobes(Math.atan2(across, along)) : 0;
    const radii = Math.sqrt(along * along + across * across) / (1 - dent);
    if (radii < reach) heightsM[cell] += heightOf(radii);
  });
}

export interface Mound extends Outline {
  /** Negative for a hollow. */
  heightM: number;
}

const BUMP_REACH = 2;

/** A Gaussian whose radius is two standard deviations. */
export function addBump(grid: HeightGrid, bump: Mound): void {
  addRadial(grid, bump, BUMP_REACH, (radii) => bump.heightM * Math.exp(-2 * radii * radii));
}

/** A rounded hill that ends on its outline. */
export function addHill(grid: HeightGrid, hill: Mound): void {
  addRadial(grid, hill, 1, (radii) => hill.heightM * smoothStep(1, 0, radii));
}

export interface Crater extends Outline {
  /** Of the floor, below the ground around the crater. */
  depthM: number;
  /** Above the ground around the crater. The outline is the rim's crest. */
  rimM: number;
  /** The share of the radius that is level floor. */
  floor?: number;
  /** 0 for a fresh crater with a sharp crest, up to 1 for a rounded one. */
  wear?: number;
}

/** How far a crater's ejecta reach, in radii. */
export const EJECTA_REACH = 1.6;

export function addCrater(grid: HeightGrid, crater: Crater): void {
  const { depthM, rimM, floor = 0, wear = 0 } = crater;
  addRadial(grid, crater, EJECTA_REACH, (radii) => {
    const isInside = radii < 1;
    const share = isInside
      ? Math.max(0, radii - floor) / (1 - floor)
      : (EJECTA_REACH - radii) / (EJECTA_REACH - 1);
    // A parabola rises to a sharp crest; wear blends it into a smooth step.
    const rise = share * share * (1 + 2 * wear * (1 - share));
    return isInside ? (depthM + rimM) * rise - depthM : rimM * rise;
  });
}

export interface Rock extends MapPoint {
  /** No part of the rock lies further from its centre. */
  radiusM: number;
  heightM: number;
}

const ROCK_FACES = 7;
/** How far from the centre a face meets the ground, in radii. */
const FACE_FOOT = [0.75, 1] as const;
/** A face's slope, in rock heights for each radius. */
const FACE_SLOPE = [2.5, 5] as const;
/** How much lower the top is at the outline than at the centre. */
const TOP_DROOP = 0.35;

/** A domed block, cut by steep faces at random. */
export function addRock(grid: HeightGrid, random: Random, rock: Rock): void {
  const { heightsM } = grid;
  const { radiusM, heightM } = rock;
  const firstRad = random.uniform(0, 2 * Math.PI);
  const faces = Array.from({ length: ROCK_FACES }, (_, face) => {
    const yawRad = firstRad + (2 * Math.PI * (face + random.uniform(0, 0.6))) / ROCK_FACES;
    const foot = random.uniform(...FACE_FOOT);
    return { cos: Math.cos(yawRad), sin: Math.sin(yawRad), foot, slope: random.uniform(...FACE_SLOPE) };
  });
  forCellsNear(grid, rock, radiusM, (cell, eastM, northM) => {
    const x = eastM / radiusM;
    const y = northM / radiusM;
    const radii = Math.sqrt(x * x + y * y);
    let share = Math.min(1 - TOP_DROOP * radii * radii, FACE_SLOPE[1] * (1 - radii));
    for (const { cos, sin, foot, slope } of faces)
      share = Math.min(share, slope * (foot - x * cos - y * sin));
    if (share > 0) heightsM[cell] += heightM * share;
  });
}
