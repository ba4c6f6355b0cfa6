import { wrapRad } from '#app/geometry/angles.ts';
import { bearingRad, distanceM, pointAlong, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { Random } from '#app/random.ts';
import type { MotionCheck } from './motionCheck.ts';

/** The tracker hardly slows for a slight bend and all but stops for a sharp one, so the price grows with the square. */
const TURN_M_PER_RAD2 = 0.2;
const TRIES_PER_VERTEX = 20;
const MOST_LEGS_CUT = 4;
/** The robot cannot follow a shorter leg. */
const SHORTEST_LEG_M = 0.3;

/** A leg's length, and the distance that could have been walked while turning onto it. */
export function legCostM(from: Pose, to: MapPoint): number {
  return distanceM(from, to) + TURN_M_PER_RAD2 * wrapRad(bearingRad(from, to) - from.yawRad) ** 2;
}

/** Each point of a path but the last, facing the way in which the robot arrives there. */
function arrivals(path: readonly MapPoint[], startYawRad: number): Pose[] {
  return path.slice(0, -1).map(({ xM, yM }, index) => ({
    xM,
    yM,
    yawRad: index === 0 ? startYawRad : bearingRad(path[index - 1], path[index]),
  }));
}

export function pathCostM(path: readonly MapPoint[], startYawRad: number): number {
  return arrivals(path, startYawRad).reduce((sum, pose, leg) => sum + legCostM(pose, path[leg + 1]), 0);
}

/** Tries straight cuts between random points of a path, and keeps those that are valid and cheaper. */
export function shortcutPath(
  found: MapPoint[],
  startYawRad: number,
  check: MotionCheck,
  random: Random,
): MapPoint[] {
  let path = found;
  /** A point on a leg, or none half of the time, so that the cut then runs to the leg's outer end. */
  const pointOn = (leg: number): MapPoint[] => {
    const [from, to] = [path[leg], path[leg + 1]];
    const spareM = distanceM(from, to) - 2 * SHORTEST_LEG_M;
    if (spareM < 0 || random.uniform() < 0.5) return [];
    return [pointAlong(from, bearingRad(from, to), SHORTEST_LEG_M + random.uniform(0, spareM))];
  };

  for (let tries = TRIES_PER_VERTEX * found.length; tries > 0 && path.length > 2; tries--) {
    const first = random.index(path.length - 2);
    const last = Math.min(path.length - 2, first + 1 + random.index(MOST_LEGS_CUT - 1));
    const between = [...pointOn(first), ...pointOn(last)];
    const cut = [...path.slice(0, first + 1), ...between, ...path.slice(last + 1)];
    if (pathCostM(cut, startYawRad) >= pathCostM(path, startYawRad)) continue;

    // The leg after the cut is unchanged, but the turn onto it is not.
    const isValid = arrivals(cut, startYawRad)
      .slice(first, first + between.length + 2)
      .every((pose, index) => {
        const to = cut[first + index + 1];
        return check.canFace(pose, to) && (index > between.length || check.canWalk(pose, to));
      });
    if (isValid) path = cut;
  }
  return path;
}
