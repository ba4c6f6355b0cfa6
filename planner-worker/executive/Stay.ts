import { toRad, wrapRad } from '#app/geometry/angles.ts';
import { bearingRad, distanceM } from '#app/geometry/frames.ts';
import { turnRateRadps } from '#app/robot/referenceTracker.ts';
import { STANDSTILL, type RobotState, type Velocity } from '#app/robot/robot.ts';
import type { Stop } from '../planning/waypoints.ts';

/** The plan found room to turn at the goal itself, and a robot arrives a stride short of it. */
const CLOSING = { withinM: 0.15, speedMps: 0.25, limitS: 2 };
/** The heading is reached once the robot has stood within this angle of it for this long. */
const FACING = { withinRad: toRad(5), forS: 0.5 };
/** Walking controllers ignore a much slower turn. */
const LEAST_TURN_RADPS = 0.3;

export interface StayStep {
  velocity: Velocity;
  mode: 'turning' | 'waiting';
}

/** What the robot does at a goal that it has reached: it turns to the goal's heading, and then waits. */
export class Stay {
  private isClosing = true;
  private facingSinceS: number | undefined;
  private waitingSinceS: number | undefined;

  /** `waitedS` is the part of the wait that is over, where it was interrupted. */
  constructor(
    private readonly stop: Stop,
    private readonly arrivedS: number,
    public waitedS: number,
  ) {}

  /** Nothing, once the robot is done here. `lagS` is its response to a command. */
  step(state: RobotState, lagS: number): StayStep | undefined {
    const { yawRad, waitS = 0 } = this.stop;
    if (yawRad !== undefined && this.waitingSinceS === undefined) {
      const velocity = this.closeIn(state) ?? this.turn(state, yawRad, lagS);
      if (velocity) return { velocity, mode: 'turning' };
    }
    this.waitingSinceS ??= state.timeS - this.waitedS;
    this.waitedS = Math.min(waitS, state.timeS - this.waitingSinceS);
    return this.waitedS < waitS ? { velocity: STANDSTILL, mode: 'waiting' } : undefined;
  }

  private closeIn({ pose, timeS }: RobotState): Velocity | undefined {
    this.isClosing &&= distanceM(pose, this.stop) > CLOSING.withinM && timeS - this.arrivedS < CLOSING.limitS;
    if (!this.isClosing) return undefined;
    const offRad = bearingRad(pose, this.stop) - pose.yawRad;
    const { speedMps } = CLOSING;
    return { forwardMps: speedMps * Math.cos(offRad), leftMps: speedMps * Math.sin(offRad), yawRateRadps: 0 };
  }

  private turn({ pose, velocity, timeS }: RobotState, yawRad: number, lagS: number): Velocity | undefined {
    const offRad = wrapRad(yawRad - pose.yawRad);
    if (Math.abs(offRad) <= FACING.withinRad) {
      this.facingSinceS ??= timeS;
      return timeS - this.facingSinceS < FACING.forS ? STANDSTILL : undefined;
    }
    this.facingSinceS = undefined;
    // A robot that lags would overshoot, so it is left to coast through the last of the turn.
    const leftRad = offRad - lagS * velocity.yawRateRadps;
    if (leftRad * offRad <= 0) return STANDSTILL;
    const rateRadps = Math.max(LEAST_TURN_RADPS, turnRateRadps(Math.abs(leftRad)));
    return { ...STANDSTILL, yawRateRadps: Math.sign(offRad) * rateRadps };
  }
}
