import { LONGITUDE_LATITUDE, reprojection } from '#app/geometry/crs.ts';
import { coordinateDecimals, mapToDem, type DemPoint } from '#app/geometry/frames.ts';
import { stopsOf, type Goal, type Mission, type Zone } from '#app/mission/mission.ts';
import type { Plan, RoutePoint } from '#app/planner/plan.ts';
import { RefusalError } from '#app/refusal.ts';
import { toWattHours } from '#app/robot/battery.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { signedArea } from '../rings.ts';
import { rounded } from '../spreadsheet.ts';

/** A millimetre on the Earth. */
const DEGREE_DECIMALS = 8;

/** A mission with its plan: what every export of a route is made from. */
export interface Journey {
  mission: Mission;
  terrain: Terrain;
  plan: Plan;
}

/** The start, a goal, or the start again at the end. */
export interface Halt extends Goal {
  kind: 'start' | 'goal' | 'return';
  /** Its name, or else its place in the order. */
  label: string;
  /** "S", or the goal's number. */
  badge: string;
  /** The route's point at which the robot leaves it. */
  routeIndex: number;
}

export function haltsOf({ mission, plan }: Journey): Halt[] {
  const start = { label: 'Start', badge: 'S', name: '' };
  const stops = stopsOf(mission).map((stop, index): Halt => {
    const routeIndex = plan.departures[index];
    return index < mission.goals.length
      ? {
          ...stop,
          kind: 'goal',
          label: stop.name || `Goal ${index + 1}`,
          badge: String(index + 1),
          routeIndex,
        }
      : { ...stop, ...start, kind: 'return', routeIndex };
  });
  return mission.start ? [{ ...mission.start, ...start, kind: 'start', routeIndex: 0 }, ...stops] : stops;
}

/** Those that a file marks with a point of their own. */
export function markedHalts(journey: Journey): Halt[] {
  return haltsOf(journey).filter(({ kind }) => kind !== 'return');
}

/** Each unbroken part of the route that passes a test, from the point before it. */
export function stretchesOf(route: RoutePoint[], isWithin: (point: RoutePoint) => boolean): RoutePoint[][] {
  const stretches: RoutePoint[][] = [];
  for (let index = 1; index < route.length; index++) {
    if (!isWithin(route[index])) continue;
    if (stretches.at(-1)?.at(-1) !== route[index - 1]) stretches.push([route[index - 1]]);
    stretches.at(-1)?.push(route[index]);
  }
  return stretches;
}

/** Turns positions into the numbers that a file holds, to the millimetre. */
export interface Coordinates {
  of: (point: DemPoint) => number[];
  /** With the DEM's elevation in metres. */
  along: (point: RoutePoint) => number[];
}

/** On the DEM's own body, with longitudes within ±180. */
function toDegreesFrom({ name, crs = '' }: Terrain): (point: DemPoint) => DemPoint {
  const convert = reprojection(crs, LONGITUDE_LATITUDE);
  return (point) => {
    const { x, y } = convert?.(point) ?? { x: NaN, y: NaN };
    if (Number.isFinite(x + y)) return { x: x - 360 * Math.round(x / 360), y };
    throw new RefusalError(
      'unsupported-dem',
      `The coordinates of ${name} cannot be turned into longitude and latitude. Warp it to UTM on WGS 84, for example with gdalwarp.`,
    );
  };
}

export function coordinatesIn(system: 'dem' | 'degrees', terrain: Terrain): Coordinates {
  const { frame } = terrain;
  const toDegrees = system === 'degrees' ? toDegreesFrom(terrain) : undefined;
  const decimals = toDegrees ? DEGREE_DECIMALS : coordinateDecimals(frame) + 1;
  const of = (point: DemPoint): number[] => {
    const { x, y } = toDegrees?.(point) ?? point;
    return [x, y].map((value) => Number(value.toFixed(decimals)));
  };
  return {
    of,
    along: (point) => [...of(mapToDem(frame, point)), Number((frame.datumM + point.zM).toFixed(3))],
  };
}

/** Closed, and counter-clockwise, as GeoJSON and KML ask. */
export function outlineOf({ polygon }: Zone): DemPoint[] {
  const ring = [...polygon, polygon[0]];
  return signedArea(polygon) < 0 ? ring.reverse() : ring;
}

/** What a file says of a shape besides its name. Importing reads the same keys. */
export type Facts = Record<string, string | number | undefined>;

export function haltFacts({ kind, headingDeg, waitS }: Halt): Facts {
  return { kind, heading_deg: headingDeg, wait_s: waitS };
}

export function zoneFacts(zone: Zone): Facts {
  return { kind: zone.kind, speed_mps: zone.kind === 'slow' ? zone.speedMps : undefined };
}

export function routeFacts(plan: Plan): Facts {
  return {
    kind: 'route',
    length_m: rounded(plan.lengthM, 2),
    time_s: rounded(plan.timeS, 1),
    energy_wh: rounded(toWattHours(plan.energyJ)),
    admission: plan.admission,
    arrival_probability: Math.floor(1e4 * plan.arrivalProbability) / 1e4,
    high_risk_m: rounded(plan.highRiskM, 2),
    unresolved_m: rounded(plan.unresolvedM, 2),
  };
}
