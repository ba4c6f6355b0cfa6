import { pointAlong, type MapPoint } from '#app/geometry/frames.ts';
import { lerp } from '#app/geometry/scalars.ts';
import type { Random } from '#app/random.ts';
import type { RoundFeature } from '../features.ts';
import { anyYawRad, BEYOND_MAP_M, drawEnds, drawRubble, ORIGIN, pointOnMap } from '../layout.ts';
import { scatter, wholeNumber, type Range, type TerrainClass } from '../layout.ts';
import { at, pathRound, pathThrough } from '../paths.ts';
import { EJECTA_REACH } from '../shapes.ts';

const DENTS = 0.06;

/** `freshness` picks from the range of depths and rims: 0 is a shallow dish, and 1 a pit with no way out. */
function drawCrater(random: Random, centre: MapPoint, freshness: Range): RoundFeature {
  const fresh = random.uniform(...freshness);
  return {
    kind: 'crater',
    ...centre,
    radiusM: random.uniform(1.91, 3.6),
    depthM: lerp(0.22, 1.16, fresh),
    rimM: lerp(0.11, 0.52, fresh),
    floor: 0.6 * fresh,
    wear: 1 - fresh,
    yawRad: anyYawRad(random),
    dents: DENTS,
  };
}

export const CRATER_DETOUR: TerrainClass = {
  id: 'crater-detour',
  name: 'Crater detour',
  summary: 'A deep crater lies in the way. The short cut squeezes between two rims; the safe way is longer.',
  suiteTasks: 5,
  draw(random) {
    const main = drawCrater(random, at(random.uniform(-1, 1), random.uniform(0, 0.6)), [0.65, 1]);
    const detourM = EJECTA_REACH * main.radiusM + 0.3;
    const [start, goal] = drawEnds(random, [detourM + 2, 10], [-0.5, 0.3]);
    const route = pathRound(start, goal, main, detourM);

    const neighbour = drawCrater(random, ORIGIN, [0.3, 0.8]);
    const apartM = main.radiusM + neighbour.radiusM + random.uniform(0.6, 1.2);
    const beside = pointAlong(main, -Math.PI / 2 + random.uniform(-0.15, 0.15), apartM);
    const drawOld = (): RoundFeature => drawCrater(random, pointOnMap(random), [0, 0.4]);
    const others = scatter(route, wholeNumber(random, [1, 3]), drawOld, EJECTA_REACH);
    return { route, features: [main, { ...neighbour, ...beside }, ...others] };
  },
};

export const ANNULAR_CRATER: TerrainClass = {
  id: 'annular-crater',
  name: 'Annular crater',
  summary: 'A ring-shaped pit, with rubble on the short way round and clear ground on the long way.',
  suiteTasks: 2,
  draw(random) {
    const radiusM = 5.25;
    const [start, goal] = drawEnds(random, [7.5, 9.8], [-2.5, -0.8]);
    const rubbleM = random.uniform(2.4, 3);
    const rubble = pointAlong(ORIGIN, -Math.PI / 2 + random.uniform(-0.3, 0.3), radiusM + rubbleM - 0.3);
    return {
      route: pathRound(start, goal, ORIGIN, radiusM + 1.1),
      features: [
        { kind: 'trench', ...ORIGIN, radiusM, innerRadiusM: 0.7, depthM: 1.52 },
        ...drawRubble(random, rubble, [0, rubbleM], Math.round(10 * rubbleM ** 2)),
      ],
    };
  },
};

/** Craters that overlap end to end, from one side of a gap to beyond the map. */
function drawCraterChain(random: Random, gap: MapPoint, side: number): RoundFeature[] {
  const overlapM = 0.45;
  const chain: RoundFeature[] = [];
  let edgeM = gap.yM + side * random.uniform(1, 1.25);
  while (side * edgeM < BEYOND_MAP_M) {
    const radiusM = random.uniform(2, 3.25);
    const minorRadiusM = random.uniform(1.05, 1.8);
    chain.push({
      kind: 'crater',
      ...at(gap.xM + random.uniform(-0.25, 0.25), edgeM + side * radiusM),
      radiusM,
      minorRadiusM,
      yawRad: Math.PI / 2 + random.uniform(-0.1, 0.1),
      depthM: random.uniform(0.46, 1.31),
      rimM: 0.08,
      floor: 0.5,
    });
    edgeM += side * (2 * radiusM - overlapM);
  }
  return chain;
}

export const MULTI_CRATER: TerrainClass = {
  id: 'multi-crater',
  name: 'Multi-crater forced route',
  summary: 'Two chains of craters cross the map, and each has one way through.',
  suiteTasks: 2,
  draw(random) {
    const [start, goal] = drawEnds(random, [8, 9.5], [-0.8, 0.8]);
    const gaps = [-1, 1].map((side) => at(side * random.uniform(3.3, 3.9), side * random.uniform(2.8, 4)));
    return {
      route: [start, ...pathThrough(gaps, 2.3), goal],
      features: gaps.flatMap((gap) => [-1, 1].flatMap((side) => drawCraterChain(random, gap, side))),
    };
  },
};
