import type { MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { createRandom, type Random } from '#app/random.ts';
import type { GridShape, HeightGrid } from '#app/terrain/heightGrid.ts';
import type { Range } from './layout.ts';
import { smoothNoise, type NoiseScale } from './noise.ts';
import { findRegions, type Regions } from './regions.ts';
import { addBump } from './shapes.ts';

/** The physical variants of the tiered-risk paper, 3.3. */
export const VARIANTS = ['baseline', 'flat', 'rough', 'slope', 'edge', 'mixed'] as const;
export type Variant = (typeof VARIANTS)[number];

/** Heights to add to a whole map, before they are confined to one kind of ground. */
type Perturbation = (shape: GridShape, random: Random) => Float32Array;

function clippedNoise({ smoothingM, deviationM }: NoiseScale, [lowM, highM]: Range): Perturbation {
  return (shape, random) =>
    smoothNoise(shape, random, smoothingM).map((noise) => clamp(deviationM * noise, lowM, highM));
}

const BUMPS_PER_M2 = 3;
const BUMP_DEVIATION_M: Range = [0.055, 0.18];
const BUMP_HEIGHT_M: Range = [0.055, 0.16];

function bumps({ width, height, cellM }: GridShape, random: Random): Float32Array {
  const layer = { width, height, cellM, heightsM: new Float32Array(width * height) };
  const count = width * height * Math.min(1, BUMPS_PER_M2 * cellM * cellM);
  for (let bump = 0; bump < count; bump++) {
    addBump(layer, {
      xM: random.uniform(0, width * cellM),
      yM: random.uniform(0, height * cellM),
      radiusM: 2 * random.uniform(...BUMP_DEVIATION_M),
      heightM: random.uniform(...BUMP_HEIGHT_M),
    });
  }
  // Bumps that overlap must not pile up past the tallest.
  return layer.heightsM.map((heightM) => Math.min(heightM, BUMP_HEIGHT_M[1]));
}

const PERTURBATIONS: Record<keyof Regions, Perturbation> = {
  flat: clippedNoise({ smoothingM: 0.12, deviationM: 0.006 }, [-Infinity, Infinity]),
  slope: clippedNoise({ smoothingM: 0.35, deviationM: 0.026 }, [-0.045, 0.045]),
  rough: bumps,
  edge: clippedNoise({ smoothingM: 0.08, deviationM: 0.055 }, [-0.07, 0.09]),
};

const COMPONENTS: Record<Variant, (keyof Regions)[]> = {
  baseline: [],
  flat: ['flat'],
  rough: ['flat', 'rough'],
  slope: ['flat', 'slope'],
  edge: ['flat', 'edge'],
  mixed: ['flat', 'rough', 'slope', 'edge'],
};

/**
 * A copy of a surface with detail that the navigation map lacks. Hard obstacles, unknown ground and the
 * ground around `protectedPoints` stay as they are. The figures suit 0.05 m cells: `resample` a coarser grid first.
 */
export function varySurface(
  surface: HeightGrid,
  variant: Variant,
  seed: number,
  protectedPoints: readonly MapPoint[],
): HeightGrid {
  const { width, height, cellM } = surface;
  const heightsM = surface.heightsM.slice();
  let regions: Regions | undefined;
  for (const component of COMPONENTS[variant]) {
    regions ??= findRegions(surface, protectedPoints);
    const weights = regions[component];
    // A stream for each component makes "mixed" the sum of the others.
    const changesM = PERTURBATIONS[component](surface, createRandom(seed, VARIANTS.indexOf(component)));
    for (let cell = 0; cell < heightsM.length; cell++) heightsM[cell] += weights[cell] * changesM[cell];
  }
  return { width, height, cellM, heightsM };
}
