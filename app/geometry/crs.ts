import proj4 from 'proj4';
import { bodyOfRadius, isEarth, type Body } from '../terrain/body.ts';
import type { DemPoint } from './frames.ts';

/** The part of a parsed definition that the library's types leave out. */
export interface Projection {
  names: string[];
  a: number;
  b: number;
  to_meter?: number;
  datum?: { datum_type: number; datum_params?: number[] };
  /** From metres to radians. */
  inverse(point: DemPoint): DemPoint | null;
}

/** A compound system's first part is the horizontal one. */
function horizontalPart(definition: string): string {
  const start = /^COMP(D_CS|OUNDCRS)\[/.test(definition) ? definition.search(/(PROJ|GEOG)CR?S\[/) : 0;
  let depth = 0;
  for (let at = start; at < definition.length; at++) {
    if (definition[at] === '[') depth++;
    if (definition[at] === ']' && --depth === 0) return definition.slice(start, at + 1);
  }
  return definition;
}

export function parseCrs(definition: string): Projection | undefined {
  try {
    return new proj4.Proj(horizontalPart(definition));
  } catch {
    return undefined;
  }
}

/** On the body of whatever it is turned into, which need not be the Earth. */
export const LONGITUDE_LATITUDE = 'WGS84';
const WGS84_RADIUS_M = 6_378_137;
const BARE_ANGLES = '+proj=longlat +datum=none';

/** Gives NaN for a point that lies outside either system. */
export type Reprojection = (point: DemPoint) => DemPoint;

export function bodyRadiusM(definition: string): number | undefined {
  return parseCrs(definition)?.a;
}

export function bodyOf(definition: string | undefined): Body | undefined {
  const radiusM = definition === undefined ? undefined : bodyRadiusM(definition);
  return radiusM === undefined ? undefined : bodyOfRadius(radiusM);
}

export function hasDatumShift(definition = ''): boolean {
  return parseCrs(definition)?.datum?.datum_params?.some(Boolean) ?? false;
}

/** Whether a system on the Earth can be turned into WGS 84. An old datum whose shift is unknown may lie 200 m from it. */
export function isTiedToWgs84(definition: string): boolean {
  const { a = NaN, b } = parseCrs(definition) ?? {};
  return a === b || Math.abs(a - WGS84_RADIUS_M) < 1 || hasDatumShift(definition);
}

/** Nothing, if either definition is unknown, or the shift between their datums is. */
export function reprojection(from: string, to: string): Reprojection | undefined {
  if (from === to) return (point) => point;
  const bodies = [bodyOf(from), bodyOf(to)];
  if (!bodies[0] || !bodies[1]) return undefined;
  const isOnEarth = isEarth(bodies[0]) && isEarth(bodies[1]);
  const isTied = isOnEarth && [from, to].every(isTiedToWgs84);
  if (isOnEarth && !isTied && bodyRadiusM(from) !== bodyRadiusM(to)) return undefined;
  // Off the Earth, the library would still shift between named datums by way of the Earth's ellipsoid.
  const stops = isTied ? [from, to] : [from, BARE_ANGLES, to];
  const converters = stops
    .slice(1)
    .map((stop, last) => proj4(horizontalPart(stops[last]), horizontalPart(stop)));
  return (point) => {
    try {
      const [x, y] = converters.reduce((at, converter) => converter.forward(at), [point.x, point.y]);
      return { x, y };
    } catch {
      return { x: NaN, y: NaN };
    }
  };
}
