import { lerp } from '#app/geometry/scalars.ts';
import type { MotionState } from '#app/link/telemetry.ts';
import type { RobotState } from '#app/robot/robot.ts';
import { ODOMETRY_FRAME, orientationOf, poseMessage } from '#robot-link/go2/poses.ts';
import { EARLIER_MODES, EMPTY_CELL_M, MCF_CODES, swapLegs } from '#robot-link/go2/state.ts';
import type { HeightMap } from '../heightMap.ts';
import type { Firmware } from './faults.ts';

const MOTOR_SLOTS = 20;
const VOLTAGE_V = { empty: 25.6, full: 33.6 };
const DISCHARGING = 8;
const STANDING_HEIGHT_M = 0.32;

/** The robot as it knows itself. `state` is in the odometry frame. */
export interface SelfImage {
  state: RobotState;
  stampS: number;
  uptimeS: number;
  motion: MotionState;
  firmware: Firmware;
  batteryPercent: number;
  powerW: number;
  motorTemperatureC: number;
}

function stampOf({ stampS }: SelfImage): object {
  return { sec: Math.floor(stampS), nanosec: Math.floor(1e9 * (stampS % 1)) };
}

function imuOf({ state }: SelfImage): object {
  const { x, y, z, w } = orientationOf(state);
  return { quaternion: [w, x, y, z], rpy: [state.rollRad, state.pitchRad, state.pose.yawRad] };
}

export function stampedPose(self: SelfImage): object {
  return { header: { stamp: stampOf(self), frame_id: ODOMETRY_FRAME }, pose: poseMessage(self.state) };
}

export function odometryMessage(self: SelfImage): object {
  const { forwardMps, leftMps, yawRateRadps } = self.state.velocity;
  return {
    header: { stamp: stampOf(self), frame_id: ODOMETRY_FRAME },
    child_frame_id: 'base_link',
    pose: { pose: poseMessage(self.state) },
    twist: { twist: { linear: { x: forwardMps, y: leftMps }, angular: { z: yawRateRadps } } },
  };
}

export function sportModeState(self: SelfImage): object {
  const { pose, zM, velocity } = self.state;
  return {
    stamp: stampOf(self),
    ...(self.firmware === 'mcf'
      ? { error_code: MCF_CODES[self.motion][0] }
      : { mode: EARLIER_MODES[self.motion][0] }),
    imu_state: imuOf(self),
    position: [pose.xM, pose.yM, zM],
    body_height: STANDING_HEIGHT_M,
    velocity: [velocity.forwardMps, velocity.leftMps, 0],
    yaw_speed: velocity.yawRateRadps,
  };
}

export function lowState(self: SelfImage): object {
  const voltageV = lerp(VOLTAGE_V.empty, VOLTAGE_V.full, self.batteryPercent / 100);
  const temperature = Math.round(self.motorTemperatureC);
  const motors = swapLegs(self.state.jointsRad).map((q) => ({ mode: 1, q, temperature }));
  return {
    head: [0xfe, 0xef],
    imu_state: imuOf(self),
    motor_state: Array.from({ length: MOTOR_SLOTS }, (_, slot) => motors.at(slot) ?? {}),
    bms_state: {
      status: DISCHARGING,
      soc: Math.ceil(self.batteryPercent),
      current: -Math.round((1000 * self.powerW) / voltageV),
    },
    tick: Math.round(1000 * self.uptimeS),
    power_v: voltageV,
  };
}

export function heightMapMessage(
  { stampS }: SelfImage,
  { width, height, cellM, corner, heightsM }: HeightMap,
): object {
  return {
    stamp: stampS,
    frame_id: ODOMETRY_FRAME,
    resolution: cellM,
    width,
    height,
    origin: [corner.xM + cellM / 2, corner.yM + cellM / 2],
    data: Array.from(heightsM, (heightM) =>
      Number.isNaN(heightM) ? EMPTY_CELL_M : Math.round(1000 * heightM) / 1000,
    ),
  };
}
