import type { Activity, Outcome, Run, RunFrame, RunSummary } from '#app/mission/run.ts';
import type { ExplainedDecision, RouteTotals } from '#app/planner/plan.ts';
import { STANDSTILL, type RobotState } from '#app/robot/robot.ts';
import type { Tick } from './MissionExecutive.ts';

/** Length is summed over chords at least this long, so that the sway of the gait is not counted as distance. */
const CHORD_M = 0.3;

function separationM(from: RobotState, to: RobotState): number {
  return Math.hypot(to.pose.xM - from.pose.xM, to.pose.yM - from.pose.yM, to.zM - from.zM);
}

/** Adds up a run from the executive's ticks, and keeps the frames that it is given. */
export class RunRecorder {
  /** Set by the tick that ends the run. */
  summary: RunSummary | undefined;
  activity: Activity = { command: STANDSTILL, goalIndex: 0, decisionIndex: -1, mode: 'walking' };
  private readonly frames: RunFrame[] = [];
  private readonly decisions: ExplainedDecision[] = [];
  private chordStart: RobotState;
  private lengthM = 0;

  constructor(private readonly first: RobotState) {
    this.chordStart = first;
  }

  addTick({ decision, outcome, command, goalIndex, mode }: Tick, state: RobotState): void {
    if (decision) this.decisions.push(decision);
    this.activity = { command, goalIndex, mode, decisionIndex: this.decisions.length - 1 };
    if (separationM(this.chordStart, state) >= CHORD_M) {
      this.lengthM += separationM(this.chordStart, state);
      this.chordStart = state;
    }
    if (outcome) this.summary ??= this.summarise(outcome, state);
  }

  addFrame(robot: RobotState): void {
    const isNew = robot.timeS !== this.frames.at(-1)?.robot.timeS;
    // A fallen robot's clock stands still, and its last frame should show that the run has ended.
    if (!isNew) this.frames.pop();
    this.frames.push({ ...this.activity, robot });
  }

  run(): Run {
    if (!this.summary) throw new Error('The run has not ended.');
    return { ...this.summary, frames: this.frames, decisions: this.decisions };
  }

  totals(last: RobotState): RouteTotals {
    return {
      timeS: last.timeS - this.first.timeS,
      lengthM: this.lengthM + separationM(this.chordStart, last),
      energyJ: last.energyJ - this.first.energyJ,
    };
  }

  private summarise(outcome: Outcome, last: RobotState): RunSummary {
    return {
      outcome,
      ...this.totals(last),
      nonFootContact: last.nonFootContact,
      end: { xM: last.pose.xM, yM: last.pose.yM },
    };
  }
}
