import { wrapRad } from '#app/geometry/angles.ts';
import type { Pose } from '#app/geometry/frames.ts';
import type { RouteTotals } from '#app/planner/plan.ts';
import { GO2 } from '#app/robot/go2.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { levelTimeS } from '../packs/moves.ts';
import { LEVEL_TURN_GAIN } from '../packs/ruleMoves.ts';
import type { Scene } from './scene.ts';
import type { Stop } from './waypoints.ts';

/** Beyond the turn itself: slowing down at the goal, easing into the heading, and settling there. */
const FACING_S = 2;

/** A robot that waits stands at rest, and does not step. */
export function waitingTotals(waitS: number): RouteTotals {
  return { lengthM: 0, timeS: waitS, energyJ: GO2.standingPowerW * waitS };
}

/** What it takes to turn to a goal's heading and wait there, for a robot that arrives facing `arrivalYawRad`. */
export function stayTotals({ terrain, survey, pack }: Scene, stop: Stop, arrivalYawRad: number): RouteTotals {
  const waiting = waitingTotals(stop.waitS ?? 0);
  if (stop.yawRad === undefined) return waiting;
  const slowing = Math.max(1, survey.priors.turnGain[cellAt(terrain, stop.xM, stop.yM)] / LEVEL_TURN_GAIN);
  const turnS = FACING_S + slowing * levelTimeS(0, 0, wrapRad(stop.yawRad - arrivalYawRad));
  return {
    lengthM: 0,
    timeS: waiting.timeS + turnS,
    energyJ: waiting.energyJ + turnS * pack.energy.standingPowerW,
  };
}

/** How the robot leaves a goal that it reached in this pose. */
export function poseAfterStay(arrival: Pose, { yawRad = arrival.yawRad }: Stop): Pose {
  return { ...arrival, yawRad };
}
