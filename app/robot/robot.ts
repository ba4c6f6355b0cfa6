import type { Pose } from '../geometry/frames.ts';

/** A velocity in the body frame. A positive yaw rate turns left. */
export interface Velocity {
  forwardMps: number;
  leftMps: number;
  yawRateRadps: number;
}

export const STANDSTILL: Velocity = { forwardMps: 0, leftMps: 0, yawRateRadps: 0 };

export interface RobotState {
  /** The robot's own clock, from when it was placed. */
  timeS: number;
  pose: Pose;
  /** The trunk's height above the terrain's datum. */
  zM: number;
  /** Applied after the yaw, pitch first: positive pitch is nose down, positive roll is right side down. */
  pitchRad: number;
  rollRad: number;
  velocity: Velocity;
  /** Hip, thigh and calf of the front left, front right, rear left and rear right legs. */
  jointsRad: number[];
  /** Electrical energy drawn so far. */
  energyJ: number;
  /** Whether anything but a foot has touched the ground so far. */
  nonFootContact: boolean;
  /** Set once the robot can no longer walk. */
  fault?: 'body-contact' | 'posture';
}

/** Takes commands and gives state, whether it is simulated, live or replayed. */
export interface Robot {
  state(): RobotState;
  /** Holds until the next one. */
  command(velocity: Velocity): void;
}
