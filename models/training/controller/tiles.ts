import { toRad } from '#app/geometry/angles.ts';
import { clamp, lerp } from '#app/geometry/scalars.ts';
import type { Random } from '#app/random.ts';
import { cellAt, createHeightGrid, heightAt, type HeightGrid } from '#app/terrain/heightGrid.ts';
import { bumpyHills } from './courses.ts';

/** Heights around a robot that starts at the origin. */
export type Surface = (xM: number, yM: number) => number;

export interface TileKind {
  name: string;
  /** The share of episodes. */
  share: number;
  /** The share of its episodes with commands at random. The others cross the tile. */
  roaming: number;
  /** The hardest `size` that the curriculum may reach. */
  most: number;
  /** Steep ground cannot be held with less friction than this. */
  leastFriction: number;
  surface(size: number, random: Random): Surface;
}

/** Where a curriculum ends. */
export interface HardestGround {
  stepM: number;
  dropM: number;
  roughnessM: number;
}

const NOISE_CELLS = 256;
const HILL_MAPS = 6;
/** A tile's features begin about this far from the start. */
const CLEARING_M = [0.65, 1.1] as const;

/** Distance from the start. Most rings are square, so that an edge is met head-on as often as askew. */
function rings(random: Random): Surface {
  const clearingM = random.uniform(...CLEARING_M);
  return random.uniform() < 0.75
    ? (xM, yM) => Math.max(Math.abs(xM), Math.abs(yM)) - clearingM
    : (xM, yM) => Math.sqrt(xM * xM + yM * yM) - clearingM;
}

function terraces(riseM: number, treadM: number, random: Random): Surface {
  const outM = rings(random);
  // Most faces are as sharp as the height field allows. The rest are as a coarser DEM shows them.
  const faceM = random.uniform() < 0.7 ? 0.001 : random.uniform(0.05, 0.2);
  return (xM, yM) => {
    const treads = Math.max(0, outM(xM, yM)) / treadM;
    return riseM * (Math.floor(treads) + Math.min(1, ((treads % 1) * treadM) / faceM));
  };
}

function ramp(slopeDeg: number, random: Random): Surface {
  const outM = rings(random);
  const lengthM = random.uniform(1.5, 4);
  const gradient = Math.tan(toRad(slopeDeg));
  return (xM, yM) => gradient * clamp(outM(xM, yM), 0, lengthM);
}

/** The kinds of ground that a controller learns on. */
export function createTileKinds(hardest: HardestGround, mapRandom: Random): TileKind[] {
  const noise = createHeightGrid({ width: NOISE_CELLS, height: NOISE_CELLS, cellM: 1 }, () =>
    mapRandom.uniform(-0.5, 0.5),
  );
  const hillMaps = Array.from({ length: HILL_MAPS }, () => bumpyHills(mapRandom));

  /** A random part of a grid, near its middle, stretched by `stretch`. */
  function patch(grid: HeightGrid, stretch: number, random: Random, read = heightAt): Surface {
    const [eastM, northM] = [0, 0].map(() => random.uniform(0.3, 0.7) * grid.width * grid.cellM);
    return (xM, yM) => read(grid, eastM + xM / stretch, northM + yM / stretch);
  }

  /** Random heights with a peak-to-peak range, which is smaller around the start. */
  function uneven(rangeM: number, latticeM: number, random: Random, read = heightAt): Surface {
    const heightOf = patch(noise, latticeM, random, read);
    const outM = rings(random);
    return (xM, yM) => rangeM * lerp(0.25, 1, clamp(1 + 2 * outM(xM, yM), 0, 1)) * heightOf(xM, yM);
  }

  function roughened(surface: Surface, random: Random): Surface {
    const roughness = uneven(Math.max(0, random.uniform(-0.05, 0.08)), 0.2, random);
    return (xM, yM) => surface(xM, yM) + roughness(xM, yM);
  }

  const nearestHeight: typeof heightAt = (grid, xM, yM) => grid.heightsM[cellAt(grid, xM, yM)];
  const usual = { roaming: 0.08, leastFriction: 0.55 };
  const steep = { roaming: 0.08, leastFriction: 0.7 };
  return [
    {
      name: 'flat',
      share: 0.1,
      roaming: 1,
      most: 0.06,
      leastFriction: 0.4,
      surface: (rangeM, random) => uneven(Math.max(0, random.uniform(-rangeM, rangeM)), 0.2, random),
    },
    {
      ...steep,
      name: 'hillside',
      share: 0.06,
      roaming: 1,
      most: 40,
      surface(slopeDeg, random) {
        const gradient = Math.tan(toRad(slopeDeg));
        return roughened((xM) => gradient * xM, random);
      },
    },
    {
      ...usual,
      name: 'hills',
      share: 0.17,
      roaming: 0.3,
      most: 1.7,
      surface(scale, random) {
        const heightOf = patch(hillMaps[random.index(HILL_MAPS)], random.uniform(0.8, 1.1), random);
        return (xM, yM) => scale * heightOf(xM, yM);
      },
    },
    {
      ...usual,
      name: 'rough',
      share: 0.18,
      most: hardest.roughnessM,
      surface: (rangeM, random) => uneven(rangeM, random.uniform(0.17, 0.26), random),
    },
    {
      ...usual,
      name: 'blocks',
      share: 0.05,
      most: hardest.stepM,
      surface: (rangeM, random) => uneven(rangeM, random.uniform(0.35, 0.8), random, nearestHeight),
    },
    {
      ...usual,
      name: 'stepsUp',
      share: 0.22,
      most: hardest.stepM,
      surface: (riseM, random) => terraces(riseM, random.uniform(1, 1.8), random),
    },
    {
      ...usual,
      name: 'stepsDown',
      share: 0.08,
      most: hardest.dropM,
      surface: (dropM, random) => terraces(-dropM, random.uniform(1.5, 2.5), random),
    },
    {
      ...steep,
      name: 'stairs',
      share: 0.04,
      most: 0.2,
      surface: (riseM, random) =>
        terraces(random.uniform() < 0.5 ? riseM : -riseM, random.uniform(0.3, 0.5), random),
    },
    {
      ...steep,
      name: 'slopeUp',
      share: 0.05,
      most: 38,
      surface: (slopeDeg, random) => roughened(ramp(slopeDeg, random), random),
    },
    {
      ...steep,
      name: 'slopeDown',
      share: 0.05,
      most: 48,
      surface: (slopeDeg, random) => roughened(ramp(-slopeDeg, random), random),
    },
  ];
}
