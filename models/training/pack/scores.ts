import { mean } from '#app/geometry/scalars.ts';
import type { LegScore, ProbabilityScore } from '#app/planner/packCard.ts';
import type { LegPrediction } from '#planner-worker/packs/pack.ts';
import type { LegRecord } from './collectLegs.ts';

const BINS = 10;

export interface Paired {
  predicted: number;
  observed: number;
}

export interface PredictedLeg {
  record: LegRecord;
  prediction: LegPrediction;
}

function meanOf<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return items.length === 0 ? 0 : mean(items.map(valueOf));
}

/** The Brier score and the expected calibration error, as in 3.4 of the tiered-risk paper. */
export function scoreProbabilities(pairs: readonly Paired[]): ProbabilityScore {
  const eventShare = meanOf(pairs, ({ observed }) => observed);
  const constantBrier = eventShare * (1 - eventShare);
  const brier = meanOf(pairs, ({ predicted, observed }) => (predicted - observed) ** 2);
  const bins = Array.from({ length: BINS }, (_, bin) =>
    pairs.filter(({ predicted }) => Math.min(BINS - 1, Math.floor(BINS * predicted)) === bin),
  )
    .filter((members) => members.length > 0)
    .map((members) => ({
      samples: members.length,
      predicted: meanOf(members, ({ predicted }) => predicted),
      observed: meanOf(members, ({ observed }) => observed),
    }));
  return {
    samples: pairs.length,
    eventShare,
    brierOverConstant: constantBrier > 0 ? brier / constantBrier : null,
    ece: bins.reduce(
      (sum, bin) => sum + (bin.samples / pairs.length) * Math.abs(bin.observed - bin.predicted),
      0,
    ),
    bins,
  };
}

/** The mean absolute error over the mean observed value. */
export function relativeMae(pairs: readonly Paired[]): number | null {
  const scale = meanOf(pairs, ({ observed }) => observed);
  return scale === 0
    ? null
    : meanOf(pairs, ({ predicted, observed }) => Math.abs(predicted - observed)) / scale;
}

/** Contact and time are judged on arrivals only. */
export function scoreLegs(legs: readonly PredictedLeg[]): LegScore {
  const arrivals = legs.filter(({ record }) => record.arrived);
  return {
    failure: scoreProbabilities(
      legs.map(({ record, prediction }) => ({
        predicted: prediction.failure,
        observed: Number(!record.arrived),
      })),
    ),
    contact: scoreProbabilities(
      arrivals.map(({ record, prediction }) => ({
        predicted: prediction.contact,
        observed: Number(record.contact),
      })),
    ),
    timeRelativeMae: relativeMae(
      arrivals.map(({ record, prediction }) => ({ predicted: prediction.timeS, observed: record.timeS })),
    ),
  };
}
