import { distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { Candidate, ExplainedDecision, Remaining } from '#app/planner/plan.ts';
import { remainingAt, type TieredFields } from '../../fields/tieredFields.ts';
import { assessLegs, canJoinField, isLegClear, poseAfter, stateOf } from '../../planning/legs.ts';
import type { Scene } from '../../planning/scene.ts';
import { candidateSlots, placeSlots } from './candidateSlots.ts';
import { followField, stepOut, type Commitment } from './recovery.ts';
import { isLess, selectLocalGoal, type Selector } from './selectLocalGoal.ts';

/** One goal of a mission, with the fields that lead to it. */
export interface Destination {
  goalIndex: number;
  goal: MapPoint;
  fields: TieredFields;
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
    const { goal, fields } = this.destination;

    const slots = placeSlots(terrain, from, candidateSlots(from, goal));
    const candidates: Candidate[] = slots.map((slot) => ({ verdict: 'closed-ground', ...slot }));
    const valid = candidates.filter(
      (candidate, index) =>
        slots[index].verdict === undefined &&
        isLegClear(ground, from, candidate) &&
        (candidate.source === 'goal' || canJoinField(ground, poseAfter(from, candidate))),
    );
    const legs = await assessLegs(scene, from, valid);
    const options = valid.map((candidate, index) => ({
      isGoal: candidate.source === 'goal',
      goalDistanceM: distanceM(candidate, goal),
      leg: legs[index],
      remaining: remainingAt(fields, stateOf(terrain, poseAfter(from, candidate))),
    }));

    const { outcomes, winner } = this.selector(options, {
      previous,
      goalDistanceM: distanceM(from, goal),
      tuning,
    });
    options.forEach(({ leg, remaining }, index) =>
      Object.assign(valid[index], { leg, remaining }, outcomes[index]),
    );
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
