import { HEADING_COUNT, nearestHeading } from '#app/geometry/angles.ts';
import { bearingRad, type Pose } from '#app/geometry/frames.ts';
import { advanceMotion, RESPONSE_LAG_S, type Motion } from '#app/robot/motion.ts';
import { STANDSTILL, type Velocity } from '#app/robot/robot.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import type { ClosedMask } from '../ground/closedMask.ts';
import { bodyClearanceM } from '../ground/footprint.ts';
import { speedLimitAt, type SpeedLimits } from '../ground/speedLimits.ts';

/** From a closed cell's centre to its corner: the body may come up to the cell, but not onto it. */
export const CELL_MARGIN_M = 0.071;
/** A command acts for this long before the next one can take its place: one period, and one to spare. */
const HOLD_S = 0.2;
const STEP_S = 0.1;
/** After this many time constants the robot has all but stopped. */
const LAGS_TO_REST = 3;
/** Shares of a command's walking and turning, from the mildest cut to the deepest. */
const CUTS = [
  [1, 1],
  [0.6, 1],
  [0.3, 1],
  [0.6, 0.3],
  [0.3, 0.3],
  [0, 1],
  [0.3, 0],
  [0, 0.3],
];

/** What the robot must keep off, and how well it knows where it is. */
export interface Bounds {
  ground: ClosedMask;
  speedLimits?: SpeedLimits;
  /** How far the true position may lie from the reported one. */
  uncertaintyM?: number;
  /** The robot's response to a command, as a time constant. */
  lagS?: number;
  /** What becomes of a command on its way to the robot, which may be slower or, at a speed floor, faster. */
  asSent?: (command: Velocity) => Velocity;
  /** Whether the robot may walk an edge, `cell * 8 + heading`. Without it, all open ground is approved. */
  isApproved?: (edge: number) => boolean;
}

/** What following a command and then stopping would come to. */
interface Prospect {
  /** From closed ground, at its least. It is never counted beyond the margin. */
  clearanceM: number;
  unapprovedEdges: Set<number>;
}

function posesToRest(start: Motion, command: Velocity, lagS: number): Pose[] {
  const poses = [start.pose];
  let motion = start;
  for (let step = 0; step * STEP_S < HOLD_S + LAGS_TO_REST * lagS; step++) {
    motion = advanceMotion(motion, step * STEP_S < HOLD_S ? command : STANDSTILL, STEP_S, lagS);
    poses.push(motion.pose);
  }
  return poses;
}

function prospectOf(motion: Motion, command: Velocity, bounds: Bounds): Prospect {
  const { ground, uncertaintyM = 0, lagS = RESPONSE_LAG_S, isApproved } = bounds;
  const poses = posesToRest(motion, bounds.asSent?.(command) ?? command, lagS);
  const unapprovedEdges = new Set<number>();
  let clearanceM = CELL_MARGIN_M + uncertaintyM;
  poses.forEach((pose, step) => {
    clearanceM = bodyClearanceM(ground, pose, clearanceM);
    const cell = cellAt(ground, pose.xM, pose.yM);
    if (!isApproved || step === 0 || cell === cellAt(ground, motion.pose.xM, motion.pose.yM)) return;
    const edge = cell * HEADING_COUNT + nearestHeading(bearingRad(poses[step - 1], pose));
    if (cell < 0 || !isApproved(edge)) unapprovedEdges.add(edge);
  });
  return { clearanceM, unapprovedEdges };
}

/**
 * Holds a command to the least speed limit on its way to rest, so that the robot has slowed down by the edge of a slow
 * zone. All three axes slow alike, which keeps the arc that the navigator checked.
 */
export function withinSpeedLimits(command: Velocity, motion: Motion, bounds: Bounds): Velocity {
  const { speedLimits, lagS = RESPONSE_LAG_S } = bounds;
  if (!speedLimits) return command;
  const { forwardMps, leftMps, yawRateRadps } = command;
  const limitsMps = posesToRest(motion, command, lagS).map((pose) => speedLimitAt(speedLimits, pose));
  const share = Math.min(1, Math.min(...limitsMps) / Math.hypot(forwardMps, leftMps));
  return { forwardMps: share * forwardMps, leftMps: share * leftMps, yawRateRadps: share * yawRateRadps };
}

/**
 * Sweeps the footprint over the distance that a command takes to stop, and cuts the command until that sweep is
 * clear. A robot that is too close already may do whatever is no worse than stopping, so it can always leave.
 * The guard never adds motion, and gives back the very same object when it changes nothing.
 */
export function guardCommand(command: Velocity, motion: Motion, bounds: Bounds): Velocity {
  const { forwardMps, leftMps, yawRateRadps } = command;
  if (!Number.isFinite(forwardMps + leftMps + yawRateRadps)) return STANDSTILL;
  const stopping = prospectOf(motion, STANDSTILL, bounds);
  for (const [walking, turning] of CUTS) {
    const cut = {
      forwardMps: walking * forwardMps,
      leftMps: walking * leftMps,
      yawRateRadps: turning * yawRateRadps,
    };
    const { clearanceM, unapprovedEdges } = prospectOf(motion, cut, bounds);
    const isSafe =
      clearanceM >= stopping.clearanceM &&
      [...unapprovedEdges].every((edge) => stopping.unapprovedEdges.has(edge));
    if (isSafe) return walking === 1 && turning === 1 ? command : cut;
  }
  return STANDSTILL;
}
