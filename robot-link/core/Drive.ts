import { distanceM } from '#app/geometry/frames.ts';
import { COMMAND_LIFE_S } from '#app/link/calls.ts';
import type { SpeedCaps } from '#app/link/settings.ts';
import type { Driver, OdometryPose, Stop } from '#app/link/telemetry.ts';
import { ARRIVAL_RADIUS_M } from '#app/robot/referenceTracker.ts';
import { STANDSTILL, type Velocity } from '#app/robot/robot.ts';
import type { Profile } from '../profiles/profile.ts';
import { Obedience } from './Obedience.ts';
import { obstacleAhead } from './obstacleAhead.ts';
import type { Senses } from './Senses.ts';
import { isStandstill, ramp, withFloor, withinCaps } from './shapeCommand.ts';

export const MOVE_PERIOD_S = 0.05;

export const PLANNER_STOP: Stop = {
  cause: 'planner-silent',
  message: 'The planner stopped sending commands. Resume once it is running again.',
};

/** All that lasts from one `arm` to the next stop. A stop throws it away, so no command can outlive one. */
export class Drive {
  sent = STANDSTILL;
  goal: OdometryPose | null = null;
  private newest: { velocity: Velocity; atS: number } | null = null;
  private ramped = STANDSTILL;
  private readonly obedience = new Obedience();

  constructor(
    readonly driver: Driver,
    readonly isGoalAlone: boolean,
    private readonly caps: SpeedCaps,
    private readonly profile: Profile,
    private readonly senses: Senses,
  ) {}

  command(velocity: Velocity, atS: number): void {
    this.newest = { velocity, atS };
  }

  hold(): void {
    this.newest = null;
  }

  /** Sends this period's command, or gives the reason to stop instead. */
  step(pose: OdometryPose, nowS: number, isBackedUp: boolean): Stop | null {
    if (this.newest && nowS - this.newest.atS > COMMAND_LIFE_S) {
      if (this.driver === 'mission') return PLANNER_STOP;
      this.hold();
    }
    // A command is never queued: behind a backlog this period's is left out, and the next is newer.
    if (isBackedUp) return null;
    const wanted = this.newest?.velocity ?? STANDSTILL;
    return this.isGoalAlone
      ? this.sendGoal(pose, isStandstill(wanted) ? null : this.goal)
      : this.sendMove(pose, wanted);
  }

  private sendGoal(pose: OdometryPose, goal: OdometryPose | null): Stop | null {
    const isUnderWay = goal !== null && distanceM(pose, goal) > ARRIVAL_RADIUS_M;
    const stop = isUnderWay ? this.obedience.checkProgress(pose, MOVE_PERIOD_S) : null;
    if (!stop) this.profile.walkTo(goal);
    return stop;
  }

  private sendMove(pose: OdometryPose, wanted: Velocity): Stop | null {
    this.ramped = ramp(this.ramped, withinCaps(wanted, this.caps), MOVE_PERIOD_S);
    const command = withFloor(this.ramped);
    const map = this.senses.heightMap.get();
    const stop =
      this.obedience.checkDirection(pose, this.sent, MOVE_PERIOD_S) ??
      (isStandstill(command) ? null : this.obedience.checkProgress(pose, MOVE_PERIOD_S)) ??
      (map && obstacleAhead(map, pose, command));
    if (stop) return stop;
    this.profile.move(command);
    this.sent = command;
    return null;
  }
}
