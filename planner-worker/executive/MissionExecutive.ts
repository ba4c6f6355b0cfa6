import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import type { Activity, Outcome } from '#app/mission/run.ts';
import type { ExplainedDecision } from '#app/planner/plan.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { ARRIVAL_RADIUS_M } from '#app/robot/referenceTracker.ts';
import { STANDSTILL, type Robot, type RobotState, type Velocity } from '#app/robot/robot.ts';
import type { Navigator } from '../navigators/navigator.ts';
import { guardCommand, type Bounds } from './guard.ts';
import { Headway, type BackOff } from './Headway.ts';

/** What is to be walked. */
export interface Course {
  goals: readonly MapPoint[];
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
  /** Present once the run is over. From then on every tick commands a standstill. */
  outcome?: Outcome;
}

/** Takes a robot through a mission's goals, whether it is simulated or live. Its owner ticks it at 10 Hz. */
export class MissionExecutive {
  private readonly headway: Headway;
  private navigator: Navigator | undefined;
  private backOff: BackOff | undefined;
  private outcome: Outcome | undefined;
  private wasGuarded = false;

  /** A mission that was interrupted goes on with a new executive, from `goalIndex`. */
  constructor(
    private readonly robot: Robot,
    private readonly course: Course,
    private goalIndex = 0,
  ) {
    this.headway = new Headway(CRUISE_SPEED_MPS / course.speedMps);
  }

  /** Reads the robot's state and commands it. Await one tick before the next. */
  async tick(): Promise<Tick> {
    const state = this.robot.state();
    this.outcome ??= this.judge(state);
    const tick = this.outcome ? this.end(this.outcome) : await this.walk(state);
    this.robot.command(tick.command);
    return tick;
  }

  private judge({ pose, timeS, fault }: RobotState): Outcome | undefined {
    if (fault) return fault;
    const { goals, deadlineS } = this.course;
    while (distanceM(pose, goals[this.goalIndex]) <= ARRIVAL_RADIUS_M) {
      if (this.goalIndex === goals.length - 1) return 'arrived';
      this.goalIndex++;
      this.navigator = undefined;
    }
    return timeS >= deadlineS ? 'timeout' : undefined;
  }

  private async walk(state: RobotState): Promise<Tick> {
    if (this.backOff && state.timeS < this.backOff.untilS)
      return this.guarded(this.backOff.velocity, 'recovering');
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

  private guarded(wanted: Velocity, mode: 'walking' | 'recovering'): Tick {
    const command = guardCommand(wanted, this.robot.state(), this.course.bounds());
    this.wasGuarded = command !== wanted;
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
