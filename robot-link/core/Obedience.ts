import { toRad, wrapRad } from '#app/geometry/angles.ts';
import { distanceM } from '#app/geometry/frames.ts';
import type { OdometryPose, Stop } from '#app/link/telemetry.ts';
import type { Velocity } from '#app/robot/robot.ts';
import { bodyTravel } from './Senses.ts';

/** A robot that is told to move for this long goes or turns at least this far. */
const STALL = { limitS: 3, distanceM: 0.1, turnRad: 0.15 };
/** Directions are compared over stretches this long, where enough of the stretch was commanded. */
const COURSE = { stretchM: 0.5, commandedM: 0.3, offRad: toRad(60) };

/** Watches whether the robot does as it is told, over one drive. */
export class Obedience {
  private stall?: { pose: OdometryPose; forS: number };
  private last?: OdometryPose;
  private walkedM = [0, 0];
  private commandedM = [0, 0];

  /** Call for each step in which the robot is meant to move. */
  checkProgress(pose: OdometryPose, stepS: number): Stop | null {
    const from = this.stall?.pose ?? pose;
    const hasMoved =
      distanceM(from, pose) > STALL.distanceM || Math.abs(wrapRad(pose.yawRad - from.yawRad)) > STALL.turnRad;
    if (!this.stall || hasMoved) this.stall = { pose, forS: 0 };
    this.stall.forS += stepS;
    if (this.stall.forS <= STALL.limitS) return null;
    return {
      cause: 'not-moving',
      message: `The robot was told to move for ${STALL.limitS} s and did not. Check that nothing holds it, then use Stand.`,
    };
  }

  /** Call for every step. Catches swapped axes and a misread heading, which would send the robot off its route. */
  checkDirection(pose: OdometryPose, sent: Velocity, stepS: number): Stop | null {
    const { walkedM, commandedM } = this;
    const [forwardM, leftM] = bodyTravel(this.last ?? pose, pose);
    this.last = pose;
    walkedM[0] += forwardM;
    walkedM[1] += leftM;
    commandedM[0] += sent.forwardMps * stepS;
    commandedM[1] += sent.leftMps * stepS;
    if (Math.hypot(...walkedM) < COURSE.stretchM) return null;
    this.walkedM = [0, 0];
    this.commandedM = [0, 0];
    const offRad = wrapRad(Math.atan2(walkedM[1], walkedM[0]) - Math.atan2(commandedM[1], commandedM[0]));
    if (Math.hypot(...commandedM) < COURSE.commandedM || Math.abs(offRad) < COURSE.offRad) return null;
    return {
      cause: 'wrong-way',
      message:
        "The robot moves in another direction than it is told to. It is sliding, or its odometry's axes are wrong.",
    };
  }
}
