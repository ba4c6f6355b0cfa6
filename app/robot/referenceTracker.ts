import { wrapRad } from '../geometry/angles.ts';
import { bearingRad, type MapPoint, type Pose } from '../geometry/frames.ts';
import { clamp } from '../geometry/scalars.ts';
import { CRUISE_SPEED_MPS } from './go2.ts';
import type { Velocity } from './robot.ts';

/** A local goal or a mission goal is reached within this distance. */
export const ARRIVAL_RADIUS_M = 0.35;
export const LOCAL_GOAL_REACH_M = 7.2;
export const LOCAL_GOAL_LIMIT_S = 14;
export const COMMAND_PERIOD_S = 0.1;

const HEADING_GATE_RAD = 0.82;
export const YAW_GAIN_PER_S = 1.8;
export const MAX_YAW_RATE_RADPS = 1.5;

export function turnRateRadps(offRad: number): number {
  return clamp(YAW_GAIN_PER_S * offRad, -MAX_YAW_RATE_RADPS, MAX_YAW_RATE_RADPS);
}

/** The reference tracker of the tiered-risk paper, 2.5: turn towards the target, and slow down while off its bearing. */
export function trackTarget(pose: Pose, target: MapPoint, speedMps = CRUISE_SPEED_MPS): Velocity {
  const offRad = wrapRad(bearingRad(pose, target) - pose.yawRad);
  return {
    forwardMps: speedMps * Math.exp(-0.5 * (offRad / HEADING_GATE_RAD) ** 2),
    leftMps: 0.05 * clamp(Math.sin(offRad), -0.15, 0.15),
    yawRateRadps: turnRateRadps(offRad),
  };
}
