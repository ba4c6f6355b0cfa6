import { pointAlong, type MapPoint } from '#app/geometry/frames.ts';
import type { Random } from '#app/random.ts';
import type { Feature, RoundFeature } from './features.ts';
import { at, distanceToPathM } from './paths.ts';

export type Range = readonly [low: number, high: number];

/** The rolling ground that a map's features stand on. */
export interface Undulation {
  /** The furthest that it departs from level. */
  amplitudeM: number;
  smoothingM: number;
}

/**
 * A task before it has heights. A class draws it around the origin, with the goal towards +x;
 * the generator then mirrors, turns and shifts it onto the map.
 */
export interface Layout {
  /** The reference route, from the start to the goal. */
  route: MapPoint[];
  /** Applied in order, so a band cuts through whatever comes before it. */
  features: Feature[];
  undulation?: Undulation;
}

export interface TerrainClass {
  id: string;
  name: string;
  summary: string;
  /** How many tasks of the suite it supplies. */
  suiteTasks: number;
  draw(random: Random, seed: number): Layout;
}

export const ORIGIN = at(0, 0);
/** A barrier that reaches this far from the origin leaves the map, however the layout is placed. */
export const BEYOND_MAP_M = 19;
/** A point this near the origin is on the map, however the layout is placed. */
const ON_MAP_M = 11;
/** The least room between the reference route and a scattered feature. */
const ROUTE_CLEARANCE_M = 0.7;

export function wholeNumber(random: Random, [low, high]: Range): number {
  return low + random.index(high - low + 1);
}

export function anyYawRad(random: Random): number {
  return random.uniform(0, 2 * Math.PI);
}

/** Uniform over a disc. */
export function pointNear(random: Random, centre: MapPoint, radiusM: number): MapPoint {
  return pointAlong(centre, anyYawRad(random), radiusM * Math.sqrt(random.uniform()));
}

export function pointOnMap(random: Random): MapPoint {
  return pointNear(random, ORIGIN, ON_MAP_M);
}

/** A start behind the origin and a goal ahead of it. */
export function drawEnds(random: Random, awayM: Range, leftM: Range): [start: MapPoint, goal: MapPoint] {
  return [
    at(-random.uniform(...awayM), random.uniform(...leftM)),
    at(random.uniform(...awayM), random.uniform(...leftM)),
  ];
}

/** Draws features until `count` of them, each reaching `reach` radii, leave the route free. */
export function scatter(
  route: MapPoint[],
  count: number,
  draw: () => RoundFeature,
  reach = 1,
): RoundFeature[] {
  const features: RoundFeature[] = [];
  while (features.length < count) {
    const feature = draw();
    if (distanceToPathM(route, feature) >= reach * feature.radiusM + ROUTE_CLEARANCE_M)
      features.push(feature);
  }
  return features;
}

export function drawRock(random: Random, centre: MapPoint, radiusM: Range, heightM: Range): RoundFeature {
  return {
    kind: 'rock',
    ...centre,
    radiusM: random.uniform(...radiusM),
    heightM: random.uniform(...heightM),
  };
}

const RUBBLE_RADIUS_M: Range = [0.17, 0.25];
const RUBBLE_HEIGHT_M: Range = [0.08, 0.12];
const GOLDEN_ANGLE_RAD = Math.PI * (3 - Math.sqrt(5));

/**
 * Stones that a robot can step over, spread like a sunflower's seeds between two radii:
 * evenly enough to leave no clear lane, and never piled into a wall.
 */
export function drawRubble(
  random: Random,
  centre: MapPoint,
  [innerM, outerM]: Range,
  count: number,
): Feature[] {
  const jitterM = 0.09;
  const firstRad = anyYawRad(random);
  return Array.from({ length: count }, (_, stone) => {
    const awayM = Math.sqrt(innerM ** 2 + ((outerM ** 2 - innerM ** 2) * (stone + 0.5)) / count);
    const spot = pointAlong(centre, firstRad + stone * GOLDEN_ANGLE_RAD, awayM);
    return drawRock(random, pointNear(random, spot, jitterM), RUBBLE_RADIUS_M, RUBBLE_HEIGHT_M);
  });
}
