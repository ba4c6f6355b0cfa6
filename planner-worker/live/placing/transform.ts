import type { MapPoint, Pose } from '#app/geometry/frames.ts';

/** A point given in a frame, as seen from where that frame's `origin` is given. */
export function pointFrom(origin: Pose, { xM, yM }: MapPoint): MapPoint {
  const [cos, sin] = [Math.cos(origin.yawRad), Math.sin(origin.yawRad)];
  return { xM: origin.xM + cos * xM - sin * yM, yM: origin.yM + sin * xM + cos * yM };
}

export function poseFrom(origin: Pose, pose: Pose): Pose {
  return { ...pointFrom(origin, pose), yawRad: origin.yawRad + pose.yawRad };
}

/** The outer frame's origin, as seen from the inner one. */
export function invert({ xM, yM, yawRad }: Pose): Pose {
  return { ...pointFrom({ xM: 0, yM: 0, yawRad: -yawRad }, { xM: -xM, yM: -yM }), yawRad: -yawRad };
}
