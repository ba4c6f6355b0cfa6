import { wrapRad } from '#app/geometry/angles.ts';
import { bearingRad, distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { advanceMotion, type Motion } from '#app/robot/motion.ts';
import {
  ARRIVAL_RADIUS_M,
  COMMAND_PERIOD_S,
  LOCAL_GOAL_LIMIT_S,
  trackTarget,
  turnRateRadps,
} from '#app/robot/referenceTracker.ts';
import type { Velocity } from '#app/robot/robot.ts';

const LINE_GAIN_PER_S = 2;
const MOST_CORRECTION_MPS = 0.3;
/** Narrower than the reference tracker's, so that a turn is all but finished before the walk begins. */
const LINE_GATE_RAD = 0.3;

/** A straight line to walk, and the heading to keep on it. */
export interface Line {
  from: MapPoint;
  to: MapPoint;
  yawRad: number;
}

/** How far a point is along a line, and to its left. */
export function placeOnLine({ from, to }: Line, point: MapPoint): { alongM: number; leftM: number } {
  const offRad = bearingRad(from, point) - bearingRad(from, to);
  const awayM = distanceM(from, point);
  return { alongM: awayM * Math.cos(offRad), leftM: awayM * Math.sin(offRad) };
}

/** Turns on the spot, then walks the line and sidesteps back onto it: the very motion that a plan checks. */
export function holdLine(pose: Pose, line: Line, speedMps: number): Velocity {
  const offRad = wrapRad(line.yawRad - pose.yawRad);
  const { alongM, leftM } = placeOnLine(line, pose);
  const correction = (errorM: number): number =>
    clamp(-LINE_GAIN_PER_S * errorM, -MOST_CORRECTION_MPS, MOST_CORRECTION_MPS);
  const alongMps =
    speedMps * Math.exp(-0.5 * (offRad / LINE_GATE_RAD) ** 2) + correction(Math.min(0, alongM));
  const acrossMps = correction(leftM);
  const lineRad = bearingRad(line.from, line.to) - pose.yawRad;
  return {
    forwardMps: Math.min(speedMps, alongMps * Math.cos(lineRad) - acrossMps * Math.sin(lineRad)),
    leftMps: alongMps * Math.sin(lineRad) + acrossMps * Math.cos(lineRad),
    yawRateRadps: turnRateRadps(offRad),
  };
}

/** The poses through which the reference tracker would take a robot to a target. It curves off the straight line. */
export function foreseeTrack(start: Motion, target: MapPoint, speedMps: number): Pose[] {
  const poses: Pose[] = [];
  let motion = start;
  while (
    distanceM(motion.pose, target) > ARRIVAL_RADIUS_M &&
    poses.length * COMMAND_PERIOD_S < LOCAL_GOAL_LIMIT_S
  ) {
    motion = advanceMotion(motion, trackTarget(motion.pose, target, speedMps), COMMAND_PERIOD_S);
    poses.push(motion.pose);
  }
  return poses;
}
