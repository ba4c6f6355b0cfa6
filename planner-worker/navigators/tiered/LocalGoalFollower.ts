import { bearingRad, distanceM, type Pose } from '#app/geometry/frames.ts';
import type { Decision, ExplainedDecision } from '#app/planner/plan.ts';
import { RISK_CLASSES, riskRank } from '#app/planner/risk.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { ARRIVAL_RADIUS_M, LOCAL_GOAL_LIMIT_S, trackTarget } from '#app/robot/referenceTracker.ts';
import type { RobotState, Velocity } from '#app/robot/robot.ts';
import type { TieredFields } from '../../fields/tieredFields.ts';
import { isClear, PLANNING_MARGIN_M, standSweep } from '../../ground/footprint.ts';
import type { Tracker } from '../../packs/pack.ts';
import { stateOf } from '../../planning/legs.ts';
import type { Errand, Navigator, Steering } from '../navigator.ts';
import { foreseeTrack, holdLine, placeOnLine, type Line } from '../tracking.ts';
import { TieredNavigator } from './TieredNavigator.ts';

/** For a leg that must be walked to its very end. */
const EXACT_RADIUS_M = 0.06;
const SIDESTEP_MPS = 0.3;
/** The reference tracker does not steer back to a line, so it is trusted only with this much room. */
const FREE_TRACKING_MARGIN_M = PLANNING_MARGIN_M + 0.05;

interface Leg {
  line: Line;
  /** Whether to keep to the line, rather than let the reference tracker curve. */
  isHeld: boolean;
  /** Steers in the reference tracker's place. */
  learned?: Tracker;
  speedMps: number;
  handoffM: number;
  deadlineS: number;
}

/** Walks the tiered navigator's local goals, one after another. */
export class LocalGoalFollower implements Navigator {
  private selector: TieredNavigator;
  private leg: Leg | undefined;

  constructor(
    private readonly errand: Errand,
    private readonly fields: TieredFields,
  ) {
    this.selector = this.createSelector();
  }

  /** Progress was measured from a local goal that the robot never reached, so it starts anew. */
  reconsider(): void {
    this.selector = this.createSelector();
    this.leg = undefined;
  }

  async steer(state: RobotState): Promise<Steering | undefined> {
    const { pose } = state;
    if (this.leg && state.timeS > this.leg.deadlineS) this.reconsider();
    const { leg } = this;
    if (leg && !isWalked(leg, pose)) return { velocity: await track(leg, state) };

    let decision = await this.selector.decide(pose);
    if (leg && (!decision || decision.rule === 'step-out') && leg.handoffM > EXACT_RADIUS_M) {
      // The field promised a way on from the local goal itself, not from a stride short of it.
      this.leg = { ...leg, isHeld: true, speedMps: SIDESTEP_MPS, handoffM: EXACT_RADIUS_M };
      return { velocity: await track(this.leg, state) };
    }
    if (leg && !decision) {
      this.reconsider();
      decision = await this.selector.decide(pose);
    }
    return decision && this.commit(decision, state);
  }

  private createSelector(): TieredNavigator {
    const { scene, goalIndex, goal, isOnTheWay, select } = this.errand;
    return new TieredNavigator(scene, { goalIndex, goal, isOnTheWay, fields: this.fields }, select);
  }

  private async commit(decision: ExplainedDecision, state: RobotState): Promise<Steering> {
    const { from, target, rule } = decision;
    const isSidestep = rule === 'step-out';
    const isShort = distanceM(from, target) <= ARRIVAL_RADIUS_M;
    const isExact = isSidestep || isShort;
    this.leg = {
      line: { from, to: target, yawRad: isSidestep ? from.yawRad : bearingRad(from, target) },
      isHeld: isExact || !this.mayCurve(decision, state),
      learned: this.errand.createTracker?.(),
      speedMps: isExact ? Math.min(SIDESTEP_MPS, this.errand.speedMps) : this.errand.speedMps,
      handoffM: isExact ? EXACT_RADIUS_M : ARRIVAL_RADIUS_M,
      deadlineS: state.timeS + (LOCAL_GOAL_LIMIT_S * CRUISE_SPEED_MPS) / this.errand.speedMps,
    };
    return { velocity: await track(this.leg, state), decision };
  }

  /** Whether the reference tracker's curve stays clear of closed ground, and of ground riskier than the leg's. */
  private mayCurve({ target, leg }: Decision, state: RobotState): boolean {
    const { terrain, ground, survey, tuning } = this.errand.scene;
    const { failure, contact } = survey.priors;
    return foreseeTrack(state, target, this.errand.speedMps).every((pose) => {
      if (!isClear(ground, standSweep(pose, FREE_TRACKING_MARGIN_M))) return false;
      const edge = stateOf(terrain, pose);
      return riskRank(failure[edge], contact[edge], tuning) <= RISK_CLASSES.indexOf(leg.riskClass);
    });
  }
}

function isWalked({ line, isHeld, handoffM }: Leg, pose: Pose): boolean {
  const isPast = isHeld && placeOnLine(line, pose).alongM >= distanceM(line.from, line.to);
  return isPast || distanceM(pose, line.to) <= handoffM;
}

async function track({ line, isHeld, learned, speedMps }: Leg, state: RobotState): Promise<Velocity> {
  if (isHeld) return holdLine(state.pose, line, speedMps);
  return learned ? learned(state, line.to) : trackTarget(state.pose, line.to, speedMps);
}
