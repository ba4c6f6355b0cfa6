import type { MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { createRandom, type Random } from '#app/random.ts';
import { cellCentre, type GridShape, type HeightGrid } from '#app/terrain/heightGrid.ts';
import type { Range } from './layout.ts';
import { smoothNoise, type NoiseScale } from './noise.ts';
import { findRegions, type Regions } from './regions.ts';
import { addBump } from './shapes.ts';

/** The physical variants of the tiered-risk paper, 3.3. */
export const VARIANTS = ['baseline', 'flat', 'rough', 'slope', 'edge', 'mixed'] as const;
export type Variant = (typeof VARIANTS)[number];

/** The height to add to each cell. */
type Perturbation = (shape: GridShape, random: Random, regions: Regions) => Float32Array;

function clippedNoise(region: keyof Regions, scale: NoiseScale, [lowM, highM]: Range): Perturbation {
  return (shape, random, regions) => {
    const weights = regions[region];
    const noise = smoothNoise(shape, random, scale.smoothingM);
    return noise.map((value, cell) => weights[cell] * clamp(scale.deviationM * value, lowM, highM));
  };
}

const BUMPS_PER_M2 = 3;
const BUMP_DEVIATION_M: Range = [0.055, 0.18];
const BUMP_HEIGHT_M: Range = [0.055, 0.16];

/** Bumps are centred on rough ground but may spill off it: cut to a thin strip, they would be blades. */
function bumps(shape: GridShape, random: Random, { flat, slope, rough, edge }: Regions): Float32Array {
  const layer = { ...shape, heightsM: new Float32Array(rough.length) };
  const chance = BUMPS_PER_M2 * shape.cellM ** 2;
  for (let cell = 0; cell < rough.length; cell++) {
    if (random.uniform() >= chance * rough[cell]) continue;
    const radiusM = 2 * random.uniform(...BUMP_DEVIATION_M);
    addBump(layer, { ...cellCentre(shape, cell), radiusM, heightM: random.uniform(...BUMP_HEIGHT_M) });
  }
  return layer.heightsM.map((heightM, cell) => {
    const changeable = flat[cell] + slope[cell] + rough[cell] + edge[cell];
    // Bumps that overlap must not pile up past the tallest.
    return changeable * Math.min(heightM, BUMP_HEIGHT_M[1]);
  });
}

const PERTURBATIONS: Record<keyof Regions, Perturbation> = {
  flat: clippedNoise('flat', { smoothingM: 0.12, deviationM: 0.006 }, [-Infinity, Infinity]),
  slope: clippedNoise('slope', { smoothingM: 0.35, deviationM: 0.026 }, [-0.045, 0.045]),
  rough: bumps,
  edge: clippedNoise('edge', { smoothingM: 0.08, deviationM: 0.055 }, [-0.07, 0.09]),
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
    // A stream for each component makes "mixed" the sum of the others.
    const changesM = PERTURBATIONS[component](
      surface,
      createRandom(seed, VARIANTS.indexOf(component)),
      regions,
    );
    for (let cell = 0; cell < heightsM.length; cell++) heightsM[cell] += changesM[cell];
  }
  return { width, height, cellM, heightsM };
}
