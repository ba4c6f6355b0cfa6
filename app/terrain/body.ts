import type { PackCard } from '../planner/packCard.ts';
import { EARTH_GRAVITY_MPS2 } from '../robot/go2.ts';

/** What a DEM lies on. */
export interface Body {
  /** As it stands in a sentence: "the Moon". */
  name: string;
  /** Null for a body that Footfall does not know. */
  gravityMps2: number | null;
}

const EARTH = { name: 'Earth', radiusM: 6_371_000, gravityMps2: EARTH_GRAVITY_MPS2 };
const BODIES = [
  EARTH,
  { name: 'the Moon', radiusM: 1_737_400, gravityMps2: 1.62 },
  { name: 'Mars', radiusM: 3_389_500, gravityMps2: 3.71 },
];
/** Takes in every sphere and ellipsoid that a body's maps are drawn on. */
const RADIUS_TOLERANCE = 0.01;
const GRAVITY_TOLERANCE = 0.01;

/** A coordinate system names its body only loosely, but always gives its size. */
export function bodyOfRadius(radiusM: number): Body {
  const known = BODIES.find((body) => Math.abs(radiusM / body.radiusM - 1) < RADIUS_TOLERANCE);
  return known
    ? { name: known.name, gravityMps2: known.gravityMps2 }
    : { name: `a body of radius ${Number((radiusM / 1000).toPrecision(3))} km`, gravityMps2: null };
}

export function isEarth(body: Body): boolean {
  return body.name === EARTH.name;
}

/** What must be said beside a pack's figures on a DEM of another gravity. Nothing, if the DEM names no body. */
export function gravityWarning(
  pack: Pick<PackCard, 'name' | 'gravityMps2'>,
  body: Body | undefined,
): { brief: string; full: string } | undefined {
  if (!body || Math.abs(pack.gravityMps2 / (body.gravityMps2 ?? NaN) - 1) <= GRAVITY_TOLERANCE)
    return undefined;
  const there = body.gravityMps2 === null ? 'whose gravity is unknown' : `at ${body.gravityMps2} m/s²`;
  return {
    brief: `for ${pack.gravityMps2} m/s², not ${body.gravityMps2 === null ? 'this body' : body.name}`,
    full:
      `The ${pack.name} pack's risks, times, energies and rehearsals are for a gravity of ${pack.gravityMps2} m/s². ` +
      `This DEM is of ${body.name}, ${there}.`,
  };
}
