import { clamp } from '#app/geometry/scalars.ts';
import { SPEED_FLOOR, type SpeedCaps } from '#app/link/settings.ts';
import type { Velocity } from '#app/robot/robot.ts';

const ACCELERATION_MPS2 = 1;
const YAW_ACCELERATION_RADPS2 = 3;

export function isStandstill({ forwardMps, leftMps, yawRateRadps }: Velocity): boolean {
  return forwardMps === 0 && leftMps === 0 && yawRateRadps === 0;
}

/** Slows all three axes alike, so that the robot keeps to the arc that the planner checked. */
export function withinCaps({ forwardMps, leftMps, yawRateRadps }: Velocity, caps: SpeedCaps): Velocity {
  const share = Math.min(
    1,
    (forwardMps > 0 ? caps.forwardMps : caps.backwardMps) / Math.abs(forwardMps),
    caps.sidewaysMps / Math.abs(leftMps),
    caps.yawRateRadps / Math.abs(yawRateRadps),
  );
  return { forwardMps: share * forwardMps, leftMps: share * leftMps, yawRateRadps: share * yawRateRadps };
}

/** Limits how fast each axis speeds up. Slowing down is never delayed. */
export function ramp(before: Velocity, wanted: Velocity, stepS: number): Velocity {
  const axis = (name: keyof Velocity, gain: number): number =>
    clamp(wanted[name], Math.min(before[name], 0) - gain * stepS, Math.max(before[name], 0) + gain * stepS);
  return {
    forwardMps: axis('forwardMps', ACCELERATION_MPS2),
    leftMps: axis('leftMps', ACCELERATION_MPS2),
    yawRateRadps: axis('yawRateRadps', YAW_ACCELERATION_RADPS2),
  };
}

/** A speed that the robot would ignore is raised to the floor, or becomes zero where it is less than half of it. */
export function withFloor({ forwardMps, leftMps, yawRateRadps }: Velocity): Velocity {
  const lift = (value: number, speed: number): number =>
    speed < SPEED_FLOOR / 2 ? 0 : speed < SPEED_FLOOR ? (value / speed) * SPEED_FLOOR : value;
  const speedMps = Math.hypot(forwardMps, leftMps);
  return {
    forwardMps: lift(forwardMps, speedMps),
    leftMps: lift(leftMps, speedMps),
    yawRateRadps: lift(yawRateRadps, Math.abs(yawRateRadps)),
  };
}
