import { wrapRad } from '#app/geometry/angles.ts';
import type { RobotState } from '#app/robot/robot.ts';

/** Linear velocity, angular velocity and the direction of gravity, each in the body frame. */
export const MOTION_SIZE = 9;
/** The signs that swap left and right in one frame of motion. */
export const MOTION_MIRROR = [1, -1, 1, -1, 1, -1, 1, -1, 1];

/** What any robot's state tells of its motion. Rates that it does not report come from the state before. */
export function bodyMotion(state: RobotState, before: RobotState = state): number[] {
  const { velocity, pitchRad, rollRad } = state;
  const perS = state.timeS > before.timeS ? 1 / (state.timeS - before.timeS) : 0;
  return [
    velocity.forwardMps,
    velocity.leftMps,
    perS * (state.zM - before.zM),
    perS * wrapRad(rollRad - before.rollRad),
    perS * (pitchRad - before.pitchRad),
    velocity.yawRateRadps,
    Math.sin(pitchRad),
    -Math.cos(pitchRad) * Math.sin(rollRad),
    -Math.cos(pitchRad) * Math.cos(rollRad),
  ];
}
