import { distanceM } from '#app/geometry/frames.ts';
import type { Activity, Outcome } from '#app/mission/run.ts';
import type { ExplainedDecision } from '#app/planner/plan.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { RESPONSE_LAG_S } from '#app/robot/motion.ts';
import { ARRIVAL_RADIUS_M } from '#app/robot/referenceTracker.ts';
import { STANDSTILL, type Robot, type RobotState, type Velocity } from '#app/robot/robot.ts';
import type { Navigator } from '../navigators/navigator.ts';
import type { Stop } from '../planning/waypoints.ts';
import { guardCommand, withinSpeedLimits, type Bounds } from './guard.ts';
import { Headway, type BackOff } from './Headway.ts';
import { Stay, type StayStep } from './Stay.ts';

/** What is to be walked. */
export interface Course {
  goals: readonly Stop[];
  navigatorTo(goalIndex: number): Promise<Navigator>;
  /** Asked for every command, so it may follow what the robot learns. */
  bounds(): Bounds;
  speedMps: number;
  /** The time on the robot's clock at which the run is given up. */
  deadlineS: number;
}

export interface Tick extends Omit<Activity, 'decisionIndex'> {
  /** Present when a new local goal has just been committed. */
  decision?: ExplainedDecision;
  /** Present during a goal's wait: how much of it is over. */
  waitedS?: number;
  /** Present once the run is over. From then on every tick commands a standstill. */
  outcome?: Outcome;
}

/** Takes a robot through a mission's goals, whether it is simulated or live. Its owner ticks it at 10 Hz. */
export class MissionExecutive {
  private readonly headway: Headway;
  private navigator: Navigator | undefined;
  private backOff: BackOff | undefined;
  private stay: Stay | undefined;
  private outcome: Outcome | undefined;
  private wasGuarded = false;

  /** A mission that was interrupted goes on with a new executive, from `goalIndex` and the wait that it has had there. */
  constructor(
    private readonly robot: Robot,
    private readonly course: Course,
    private goalIndex = 0,
    private waitedS = 0,
  ) {
    this.headway = new Headway(CRUISE_SPEED_MPS / course.speedMps);
  }

  /** Reads the robot's state and commands it. Await one tick before the next. */
  async tick(): Promise<Tick> {
    const tick = await this.decide(this.robot.state());
    this.robot.command(tick.command);
    return tick;
  }

  private decide(state: RobotState): Tick | Promise<Tick> {
    const { goals, deadlineS } = this.course;
    const outcome = this.outcome ?? state.fault;
    if (outcome) return this.end(outcome);
    const isBackingOff = this.backOff !== undefined && state.timeS < this.backOff.untilS;
    let step: StayStep | undefined;
    while (this.stay ?? distanceM(state.pose, goals[this.goalIndex]) <= ARRIVAL_RADIUS_M) {
      // A turn that found no room is tried again from wherever backing off ends.
      if (isBackingOff && goals[this.goalIndex].yawRad !== undefined) break;
      this.stay ??= new Stay(goals[this.goalIndex], state.timeS, this.waitedS);
      step = this.stay.step(state, this.course.bounds().lagS ?? RESPONSE_LAG_S);
      this.waitedS = this.stay.waitedS;
      if (step) break;
      if (this.goalIndex === goals.length - 1) return this.end('arrived');
      if (goals[this.goalIndex].yawRad !== undefined) this.headway.forget();
      this.goalIndex++;
      [this.navigator, this.stay, this.waitedS] = [undefined, undefined, 0];
    }
    if (state.timeS >= deadlineS) return this.end('timeout');
    if (step) return this.attend(state, step);
    return this.backOff && isBackingOff
      ? this.guarded(this.backOff.velocity, 'recovering')
      : this.walk(state);
  }

  private attend(state: RobotState, { velocity, mode }: StayStep): Tick {
    if (mode === 'waiting') {
      this.headway.forget();
      return { ...this.guarded(velocity, mode), waitedS: this.waitedS };
    }
    if (!this.headway.isStalled(state, false)) return this.guarded(velocity, mode);
    this.stay = undefined;
    return this.recover(state, 'stuck');
  }

  private async walk(state: RobotState): Promise<Tick> {
    if (this.headway.isStalled(state, this.wasGuarded)) return this.recover(state, 'stuck');

    if (!this.navigator) {
      // New fields take a while, and the last command must not run on meanwhile.
      this.robot.command(STANDSTILL);
      this.navigator = await this.course.navigatorTo(this.goalIndex);
    }
    const steering = await this.navigator.steer(this.robot.state());
    if (!steering) return this.recover(state, 'no-valid-candidate');
    return { ...this.guarded(steering.velocity, 'walking'), decision: steering.decision };
  }

  private recover(state: RobotState, otherwise: Outcome): Tick {
    this.backOff = this.headway.backOff(state, this.course.bounds().ground);
    if (!this.backOff) return this.end(otherwise);
    this.navigator?.reconsider();
    return this.guarded(this.backOff.velocity, 'recovering');
  }

  private guarded(wanted: Velocity, mode: Tick['mode']): Tick {
    const [state, bounds] = [this.robot.state(), this.course.bounds()];
    const allowed = withinSpeedLimits(wanted, state, bounds);
    const command = guardCommand(allowed, state, bounds);
    this.wasGuarded = command !== allowed;
    return {
      command,
      goalIndex: this.goalIndex,
      mode: mode === 'walking' && this.wasGuarded ? 'guarded' : mode,
    };
  }

  private end(outcome: Outcome): Tick {
    this.outcome = outcome;
    return { command: STANDSTILL, goalIndex: this.goalIndex, mode: 'ended', outcome };
  }
}
