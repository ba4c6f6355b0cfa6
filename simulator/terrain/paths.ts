import { wrapRad } from '#app/geometry/angles.ts';
import { bearingRad, distanceM, pointAlong, type MapPoint } from '#app/geometry/frames.ts';
import { clamp, lerp } from '#app/geometry/scalars.ts';

export function at(xM: number, yM: number): MapPoint {
  return { xM, yM };
}

export function between(from: MapPoint, to: MapPoint, share: number): MapPoint {
  return at(lerp(from.xM, to.xM, share), lerp(from.yM, to.yM, share));
}

export function pathLengthM(path: readonly MapPoint[]): number {
  return path.slice(1).reduce((sumM, point, leg) => sumM + distanceM(path[leg], point), 0);
}

/** How far along a leg, from 0 to 1, its nearest point to a position lies. */
export function nearestShare(from: MapPoint, to: MapPoint, xM: number, yM: number): number {
  const eastM = to.xM - from.xM;
  const northM = to.yM - from.yM;
  return clamp(((xM - from.xM) * eastM + (yM - from.yM) * northM) / (eastM * eastM + northM * northM), 0, 1);
}

export function distanceToPathM(path: readonly MapPoint[], point: MapPoint): number {
  const distancesM = path.slice(1).map((to, leg) => {
    const share = nearestShare(path[leg], to, point.xM, point.yM);
    return distanceM(point, between(path[leg], to, share));
  });
  return Math.min(...distancesM);
}

const ARC_STEP_RAD = 0.35;

/** The shortest way clockwise round a circle, between two points that lie outside it. */
export function pathRound(from: MapPoint, to: MapPoint, centre: MapPoint, radiusM: number): MapPoint[] {
  const tangentRad = (point: MapPoint): number => Math.acos(Math.min(1, radiusM / distanceM(centre, point)));
  const apartRad = Math.PI + wrapRad(bearingRad(centre, from) - bearingRad(centre, to) - Math.PI);
  const firstRad = bearingRad(centre, from) - tangentRad(from);
  const sweepRad = apartRad - tangentRad(from) - tangentRad(to);
  if (sweepRad <= 0) return [from, to];
  const steps = Math.ceil(sweepRad / ARC_STEP_RAD);
  const arc = Array.from({ length: steps + 1 }, (_, step) =>
    pointAlong(centre, firstRad - (sweepRad * step) / steps, radiusM),
  );
  return [from, ...arc, to];
}

/** A way through each gap in turn, along +x, from `reachM` before it to as far beyond. */
export function pathThrough(gaps: readonly MapPoint[], reachM: number): MapPoint[] {
  return gaps.flatMap(({ xM, yM }) => [at(xM - reachM, yM), at(xM + reachM, yM)]);
}
