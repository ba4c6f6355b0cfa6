import { wrapRad } from '#app/geometry/angles.ts';
import { bearingRad, distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import {
  LOCAL_GOAL_REACH_M,
  MAX_YAW_RATE_RADPS,
  trackTarget,
  YAW_GAIN_PER_S,
} from '#app/robot/referenceTracker.ts';
import { STANDSTILL, type RobotState, type Velocity } from '#app/robot/robot.ts';
import type { Tracker } from '../pack.ts';
import { bodyMotion, MOTION_SIZE } from './bodyMotion.ts';
import type { Model } from './model.ts';
import { datumAt, PATCH_CHANNELS, samplePatch, type PatchShape } from './patches.ts';
import type { TerrainLayers } from './terrainLayers.ts';

/** Direction, speed and yaw. */
export const ACTION_SIZE = 3;
/** Motion; the goal's position, distance, sine and cosine; the last action; the reference and the last command. */
export const STATE_SIZE = MOTION_SIZE + 5 + 3 * ACTION_SIZE;
export const FORWARD_PATCH: PatchShape = { rows: 15, columns: 11, spacingM: 0.2 };
export const GOAL_PATCH: PatchShape = { rows: 24, columns: 5, spacingM: 0.3 };
export const LSTM_WIDTH = 64;

const FORWARD_SIZE = PATCH_CHANNELS * FORWARD_PATCH.rows * FORWARD_PATCH.columns;
export const OBSERVATION_SIZE =
  STATE_SIZE + FORWARD_SIZE + PATCH_CHANNELS * GOAL_PATCH.rows * GOAL_PATCH.columns;

/** The half-angle of the directions that a correction may take. */
export const FAN_RAD = { training: Math.PI / 2, online: Math.PI / 3 };
const MOST_CORRECTION_RAD = Math.PI / 4;
const LEAST_SPEED_SHARE = 0.25;
const MOST_YAW_INCREMENT_RADPS = 0.75;
const MOST_LEFT_MPS = 0.6;
const BEHIND_M = 0.4;

/** The bounded corrections of the tiered-risk paper, 2.5. Each action is within ±1. */
export function correctCommand(
  reference: Velocity,
  offRad: number,
  [direction, speed, yaw]: number[],
  fanRad: number,
): Velocity {
  // A goal outside the fan is turned to first: clipping its bearing would be a correction past the bound.
  const limitRad = Math.max(fanRad, Math.abs(offRad));
  const turnRad = clamp(offRad + direction * MOST_CORRECTION_RAD, -limitRad, limitRad) - offRad;
  const share = 1 - (1 - LEAST_SPEED_SHARE) * Math.max(-speed, 0);
  const [cos, sin] = [share * Math.cos(turnRad), share * Math.sin(turnRad)];
  const yawRateRadps = reference.yawRateRadps + YAW_GAIN_PER_S * turnRad + MOST_YAW_INCREMENT_RADPS * yaw;
  return {
    forwardMps: cos * reference.forwardMps - sin * reference.leftMps,
    leftMps: clamp(sin * reference.forwardMps + cos * reference.leftMps, -MOST_LEFT_MPS, MOST_LEFT_MPS),
    yawRateRadps: clamp(yawRateRadps, -MAX_YAW_RATE_RADPS, MAX_YAW_RATE_RADPS),
  };
}

export function axesOf({ forwardMps, leftMps, yawRateRadps }: Velocity): number[] {
  return [forwardMps, leftMps, yawRateRadps];
}

function offBearingRad(pose: Pose, target: MapPoint): number {
  return wrapRad(bearingRad(pose, target) - pose.yawRad);
}

/** One robot on one leg, as the residual policy sees and steers it, in training and online alike. */
export class ResidualPilot {
  action = [0, 0, 0];
  command = STANDSTILL;
  private before: RobotState | undefined;

  constructor(
    private readonly layers: TerrainLayers,
    private readonly fanRad: number,
  ) {}

  /** Writes Table 3's observations at `at`. */
  observe(state: RobotState, target: MapPoint, out: Float32Array, at: number): void {
    const { layers } = this;
    const { pose } = state;
    const offRad = offBearingRad(pose, target);
    const share = distanceM(pose, target) / LOCAL_GOAL_REACH_M;
    const [cos, sin] = [Math.cos(offRad), Math.sin(offRad)];
    out.fill(0, at, at + OBSERVATION_SIZE);
    out.set(bodyMotion(state, this.before), at);
    const goal = [share * cos, share * sin, share, sin, cos];
    out.set(
      [...goal, ...this.action, ...axesOf(trackTarget(pose, target)), ...axesOf(this.command)],
      at + MOTION_SIZE,
    );
    this.before = state;

    const view = { origin: pose, datumM: datumAt(layers, pose) };
    samplePatch(
      layers,
      FORWARD_PATCH,
      { ...view, yawRad: pose.yawRad, firstM: -BEHIND_M },
      out,
      at + STATE_SIZE,
    );
    const reached = Math.min(
      GOAL_PATCH.rows,
      1 + Math.ceil((share * LOCAL_GOAL_REACH_M) / GOAL_PATCH.spacingM),
    );
    const toGoal = { ...view, yawRad: pose.yawRad + offRad, firstM: 0 };
    samplePatch(layers, GOAL_PATCH, toGoal, out, at + STATE_SIZE + FORWARD_SIZE, reached);
  }

  /** Takes the policy's output before it is bounded. */
  steer(pose: Pose, target: MapPoint, output: Float32Array): Velocity {
    this.action = Array.from(output, Math.tanh);
    this.command = correctCommand(
      trackTarget(pose, target),
      offBearingRad(pose, target),
      this.action,
      this.fanRad,
    );
    return this.command;
  }
}

export function residualTracker(policy: Model, layers: TerrainLayers): Tracker {
  const pilot = new ResidualPilot(layers, FAN_RAD.online);
  const observation = new Float32Array(OBSERVATION_SIZE);
  let memory: Float32Array = new Float32Array(2 * LSTM_WIDTH);
  return async (state, target) => {
    pilot.observe(state, target, observation, 0);
    const { action, nextMemory } = await policy({ observation, memory });
    memory = nextMemory;
    return pilot.steer(state.pose, target, action);
  };
}
