import { distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { Candidate, ExplainedDecision, Remaining } from '#app/planner/plan.ts';
import { remainingAt, type TieredFields } from '../../fields/tieredFields.ts';
import { assessLegs, canJoinField, isLegClear, poseAfter, stateOf } from '../../planning/legs.ts';
import type { Scene } from '../../planning/scene.ts';
import { candidateSlots, placeSlots } from './candidateSlots.ts';
import { followField, stepOut, type Commitment } from './recovery.ts';
import { isLess, progressingLevels, selectLocalGoal, type Option, type Selector } from './selectLocalGoal.ts';

/** One goal of a mission, with the fields that lead to it. */
export interface Destination {
  goalIndex: number;
  goal: MapPoint;
  fields: TieredFields;
  /** As in `Errand`. Such a goal has no priority for being near. */
  isOnTheWay?: boolean;
}

/**
 * Commits to one local goal after another, under tiered risk and strict progress. Progress is measured in one
 * field, so a new goal or a new field takes a new navigator.
 */
export class TieredNavigator {
  private readonly scene: Scene;
  private readonly destination: Destination;
  private readonly selector: Selector;
  private previous: Remaining | undefined;
  private leftByRecovery: Remaining | undefined;

  constructor(scene: Scene, destination: Destination, selector: Selector = selectLocalGoal) {
    this.selector = selector;
    this.scene = scene;
    this.destination = destination;
  }

  /** The next local goal from a pose on the map. Nothing, if no candidate is eligible and recovery fails too. */
  async decide(from: Pose): Promise<ExplainedDecision | undefined> {
    const { previous } = this;
    const { candidates, commitment: selected } = await this.select(from);
    const commitment = selected ?? (await this.recover(from));
    if (!commitment) return undefined;

    const { target, remaining, ...choice } = commitment;
    this.previous = remaining ?? previous;
    const { goalIndex } = this.destination;
    return { ...choice, goalIndex, from, target: { xM: target.xM, yM: target.yM }, previous, candidates };
  }

  private async select(from: Pose): Promise<{ candidates: Candidate[]; commitment?: Commitment }> {
    const { scene, previous } = this;
    const { terrain, ground, tuning } = scene;
    const { goal, fields, isOnTheWay } = this.destination;

    const slots = placeSlots(terrain, from, candidateSlots(from, goal));
    const candidates: Candidate[] = slots.map((slot) => ({ verdict: 'closed-ground', ...slot }));
    const situation = { previous, goalDistanceM: isOnTheWay ? Infinity : distanceM(from, goal), tuning };
    const asked: { candidate: Candidate; prospect: Omit<Option, 'leg'> }[] = [];
    candidates.forEach((candidate, index) => {
      const isGoal = candidate.source === 'goal';
      const after = poseAfter(from, candidate);
      if (slots[index].verdict !== undefined || !isLegClear(ground, from, candidate)) return;
      if (!isGoal && !canJoinField(ground, after)) return;
      const remaining = (candidate.remaining = remainingAt(fields, stateOf(terrain, after)));
      const prospect = { isGoal, goalDistanceM: distanceM(candidate, goal), remaining };
      // About half lead nowhere, and the pack's network is most of a decision's time. An ablation has its own rules.
      const levels = this.selector === selectLocalGoal ? progressingLevels(prospect, situation) : [];
      if (typeof levels === 'string') candidate.verdict = levels;
      else asked.push({ candidate, prospect });
    });
    const valid = asked.map(({ candidate }) => candidate);
    const legs = await assessLegs(scene, from, valid);
    const options = asked.map(({ prospect }, index) => ({ ...prospect, leg: legs[index] }));

    const { outcomes, winner } = this.selector(options, situation);
    valid.forEach((candidate, index) => Object.assign(candidate, { leg: legs[index] }, outcomes[index]));
    if (!winner) return { candidates };

    const { leg, remaining } = options[winner.index];
    const { admission } = winner.score;
    const target = valid[winner.index];
    return {
      candidates,
      commitment: { target, rule: winner.rule, admission, leg, remaining: remaining[admission] },
    };
  }

  /** Each recovery must leave less to go than the last one did, so no place gets a second. */
  private async recover(from: Pose): Promise<Commitment | undefined> {
    const { scene, leftByRecovery } = this;
    const { fields } = this.destination;
    const followed = await followField(scene, fields, from);
    if (!followed?.remaining) return stepOut(scene, fields, from);
    if (leftByRecovery && !isLess(followed.remaining, leftByRecovery)) return undefined;
    this.leftByRecovery = followed.remaining;
    return followed;
  }
}
