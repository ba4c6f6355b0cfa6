import { bearingRad, distanceM, type MapPoint } from '#app/geometry/frames.ts';
import type { OdometryPose } from '#app/link/telemetry.ts';
import { RefusalError } from '#app/refusal.ts';
import type { Fix } from './Localiser.ts';

const LEAST_APART_M = 2;
/** Odometry may miscount the way between the points by this share of it. */
const MOST_DRIFT_SHARE = 0.05;

/** A known point on the map, and the robot's odometry when it stood there. */
export interface Mark {
  point: MapPoint;
  withinM: number;
  odometry: OdometryPose;
}

/** The robot's pose at the second mark. The line between the two, in both frames, gives the heading. */
export function fixFromMarks(first: Mark, second: Mark): Fix {
  const apartM = distanceM(first.point, second.point);
  const walkedM = distanceM(first.odometry, second.odometry);
  if (apartM < LEAST_APART_M) {
    throw new RefusalError(
      'invalid-input',
      `The two points are ${apartM.toFixed(1)} m apart. A heading needs at least ${LEAST_APART_M} m between them.`,
    );
  }
  if (Math.abs(walkedM - apartM) > first.withinM + second.withinM + MOST_DRIFT_SHARE * apartM) {
    throw new RefusalError(
      'invalid-input',
      `The two points are ${apartM.toFixed(1)} m apart on the map, but the robot has moved ${walkedM.toFixed(1)} m. Check both, and mark them again.`,
    );
  }
  const turnRad = bearingRad(first.point, second.point) - bearingRad(first.odometry, second.odometry);
  return {
    pose: { ...second.point, yawRad: second.odometry.yawRad + turnRad },
    withinM: second.withinM,
    withinRad: Math.hypot(first.withinM, second.withinM, (MOST_DRIFT_SHARE / 2) * apartM) / apartM,
  };
}
