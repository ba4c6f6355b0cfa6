import { wrapRad } from '#app/geometry/angles.ts';
import { bearingRad, distanceM, pointAlong, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { ClosedMask } from '../../ground/closedMask.ts';
import { isClear, PLANNING_MARGIN_M, turnSweep, walkSweep } from '../../ground/footprint.ts';

const CHECK_EVERY_M = 0.1;
const CHECK_EVERY_RAD = 0.4;
/** A long walk is swept in pieces, whose bounding boxes stay small. */
const PIECE_M = 0.4;
/** The robot stands at one end and must reach the other, so this near to them only closed ground counts. */
const END_RADIUS_M = 0.6;

export interface MotionCheck {
  /** Walking straight, facing that way. */
  canWalk(from: MapPoint, to: MapPoint): boolean;
  /** Turning on the spot, the short way round, to face a point. */
  canFace(pose: Pose, to: MapPoint): boolean;
}

export interface MotionRules {
  ground: ClosedMask;
  /** Kept between the body and closed ground. */
  marginM: number;
  isValid(pose: Pose): boolean;
  ends: readonly MapPoint[];
}

/** A motion is allowed if every pose on the way is valid, and the executive's guard would have no cause to cut it. */
export function createMotionCheck(rules: MotionRules): MotionCheck {
  const { ground, marginM, ends } = rules;
  const isAtEnd = (point: MapPoint): boolean => ends.some((end) => distanceM(end, point) < END_RADIUS_M);
  const marginAt = (point: MapPoint): number =>
    isAtEnd(point) ? Math.min(marginM, PLANNING_MARGIN_M) : marginM;
  const canStand = ({ xM, yM }: MapPoint, yawRad: number): boolean =>
    rules.isValid({ xM, yM, yawRad }) || isAtEnd({ xM, yM });

  return {
    canWalk(from, to) {
      const [lengthM, yawRad] = [distanceM(from, to), bearingRad(from, to)];
      const at = (alongM: number): MapPoint => pointAlong(from, yawRad, Math.min(alongM, lengthM));
      for (let alongM = 0; alongM < lengthM; alongM += PIECE_M) {
        const piece = walkSweep(at(alongM), at(alongM + PIECE_M), marginAt(at(alongM + PIECE_M / 2)));
        if (!isClear(ground, piece)) return false;
      }
      for (let alongM = 0; alongM < lengthM; alongM += CHECK_EVERY_M) {
        if (!canStand(at(alongM), yawRad)) return false;
      }
      return true;
    },
    canFace(pose, to) {
      const turnRad = wrapRad(bearingRad(pose, to) - pose.yawRad);
      for (let turnedRad = CHECK_EVERY_RAD; turnedRad < Math.abs(turnRad); turnedRad += CHECK_EVERY_RAD) {
        if (!canStand(pose, pose.yawRad + Math.sign(turnRad) * turnedRad)) return false;
      }
      return isClear(ground, turnSweep(pose, turnRad, marginAt(pose)));
    },
  };
}
