import { clamp } from '#app/geometry/scalars.ts';
import type { Random } from '#app/random.ts';
import type { HeightGrid } from '#app/terrain/heightGrid.ts';
import { gradeBand, type Band } from './band.ts';
import { smoothNoise } from './noise.ts';
import { addBump, addCrater, addHill, addRadial, addRock } from './shapes.ts';
import type { Crater, Mound, Outline, Rock } from './shapes.ts';
import { forCellsNear, smoothStep } from './surface.ts';

/** A level top on straight sides, or with a negative height a basin. With sides as wide as its radius it is a cone. */
interface Mesa extends Mound {
  sideM: number;
}

/** A ring-shaped hollow, which leaves a pillar standing at its centre. */
interface Trench extends Outline {
  innerRadiusM: number;
  depthM: number;
}

/** A round patch of uneven ground. */
interface Roughness extends Outline {
  peakToPeakM: number;
}

export type RoundFeature =
  | ({ kind: 'bump' | 'hill' } & Mound)
  | ({ kind: 'mesa' } & Mesa)
  | ({ kind: 'crater' } & Crater)
  | ({ kind: 'trench' } & Trench)
  | ({ kind: 'roughness' } & Roughness)
  | ({ kind: 'rock' } & Rock & Outline);

/** One landform, as data. */
export type Feature = RoundFeature | ({ kind: 'band' } & Band);

const ROUGHNESS_SMOOTHING_M = 0.22;
const ROUGHNESS_FADE_M = 1;

function addRoughness(grid: HeightGrid, random: Random, patch: Roughness): void {
  const noise = smoothNoise(grid, random, ROUGHNESS_SMOOTHING_M);
  forCellsNear(grid, patch, patch.radiusM, (cell, eastM, northM) => {
    const fade = smoothStep(0, ROUGHNESS_FADE_M, patch.radiusM - Math.hypot(eastM, northM));
    grid.heightsM[cell] += (fade * patch.peakToPeakM * clamp(noise[cell] / 2, -1, 1)) / 2;
  });
}

function addMesa(grid: HeightGrid, mesa: Mesa): void {
  const { heightM, radiusM, sideM } = mesa;
  addRadial(grid, mesa, 1, (radii) => heightM * Math.min(1, ((1 - radii) * radiusM) / sideM));
}

function addTrench(grid: HeightGrid, trench: Trench): void {
  const inner = trench.innerRadiusM / trench.radiusM;
  const across = (radii: number): number => Math.max(0, radii - inner) / (1 - inner);
  addRadial(grid, trench, 1, (radii) => -trench.depthM * Math.sin(Math.PI * across(radii)));
}

export function addFeature(grid: HeightGrid, random: Random, feature: Feature): void {
  switch (feature.kind) {
    case 'bump':
      addBump(grid, feature);
      break;
    case 'hill':
      addHill(grid, feature);
      break;
    case 'mesa':
      addMesa(grid, feature);
      break;
    case 'crater':
      addCrater(grid, feature);
      break;
    case 'trench':
      addTrench(grid, feature);
      break;
    case 'roughness':
      addRoughness(grid, random, feature);
      break;
    case 'rock':
      addRock(grid, random, feature);
      break;
    case 'band':
      gradeBand(grid, feature);
      break;
  }
}
