import type { Tuning } from '#app/mission/mission.ts';
import {
  LEG_OVERHEAD,
  type CandidateScore,
  type CandidateVerdict,
  type DecisionRule,
  type LegFigures,
  type Remaining,
} from '#app/planner/plan.ts';
import { ADMISSION_LEVELS, isAdmitted, type AdmissionLevel } from '#app/planner/risk.ts';

/** Within this distance, the goal has priority at any risk short of prohibited. */
const GOAL_PRIORITY_M = 2;
/** Ours: once energy counts, a further goal has it only up to this multiple of the best cost, lest it wade through sand. */
const GOAL_PRIORITY_COST = 1.1;
const LEAST_REMAINING_S = 1e-6;

/** A candidate with valid inputs. */
export interface Option {
  isGoal: boolean;
  /** In a straight line. Algorithm 1 itself does not use it. */
  goalDistanceM: number;
  leg: LegFigures;
  remaining: Record<AdmissionLevel, Remaining>;
}

export interface Situation {
  /** What the previous commitment left; absent for the first. */
  previous?: Remaining;
  goalDistanceM: number;
  tuning: Pick<Tuning, 'lambda' | 'surchargeS' | 'maxAdmission' | 'highRiskRule'>;
}

export interface Selection {
  /** For each option, in order. */
  outcomes: { verdict: CandidateVerdict; score?: CandidateScore }[];
  /** Absent when no candidate is eligible. */
  winner?: { index: number; score: CandidateScore; rule: DecisionRule };
}

export type Selector = (options: Option[], situation: Situation) => Selection;

/** Fewer high-risk metres first, then the lower cost. Under the paper's rule the metres are all 0. */
export function isLess(a: Remaining, b: Remaining): boolean {
  return a.highRiskM === b.highRiskM ? a.costS < b.costS : a.highRiskM < b.highRiskM;
}

/** The admission levels at which a candidate makes progress, or why there is none. It needs no word from the pack. */
export function progressingLevels(
  { isGoal, remaining }: Pick<Option, 'isGoal' | 'remaining'>,
  { previous, tuning }: Situation,
): AdmissionLevel[] | CandidateVerdict {
  const connected = ADMISSION_LEVELS.filter(
    (level) => isAdmitted(level, tuning.maxAdmission) && Number.isFinite(remaining[level].costS),
  );
  if (connected.length === 0) return 'no-route';
  const progressing = connected.filter(
    (level) =>
      (isGoal || remaining[level].costS > LEAST_REMAINING_S) &&
      (!previous || isLess(remaining[level], previous)),
  );
  return progressing.length > 0 ? progressing : 'no-progress';
}

/** Lines 3 to 6: the admission levels at which an option is eligible, or the rule that removes it. */
function eligibleLevels(option: Option, situation: Situation): AdmissionLevel[] | CandidateVerdict {
  const { riskClass, timeS } = option.leg;
  const levels = progressingLevels(option, situation);
  if (typeof levels === 'string') return levels;
  if (riskClass === 'prohibited' || !Number.isFinite(timeS)) return 'prohibited';
  return isAdmitted(riskClass, situation.tuning.maxAdmission) ? levels : 'not-admitted';
}

/** Lines 14 to 16: the cheapest of an option's active levels, and its total. */
function bestScore(
  { leg, remaining }: Option,
  levels: AdmissionLevel[],
  { tuning }: Situation,
): CandidateScore {
  const legRiskM = tuning.highRiskRule === 'fewest-metres' ? leg.highRiskM : 0;
  const scores = levels.map((admission) => {
    const hasContact = leg.riskClass === 'contact' || admission === 'contact';
    const surchargeS = hasContact ? tuning.surchargeS * (1 + tuning.lambda) : 0;
    return {
      admission,
      surchargeS,
      costS: leg.costS + LEG_OVERHEAD * remaining[admission].costS + surchargeS,
      highRiskM: Math.round(100 * (legRiskM + remaining[admission].highRiskM)) / 100,
    };
  });
  return scores.reduce((best, score) => (isLess(score, best) ? score : best));
}

/** Algorithm 1 of the tiered-risk paper. Line numbers in the comments are the paper's. */
export function selectLocalGoal(options: Option[], situation: Situation): Selection {
  const outcomes: Selection['outcomes'] = [];
  let active = options.flatMap((option, index) => {
    const levels = eligibleLevels(option, situation);
    if (typeof levels !== 'string') return [{ index, option, levels }];
    outcomes[index] = { verdict: levels };
    return [];
  });
  // Line 7.
  if (active.length === 0) return { outcomes };

  /** Narrows the active set to those that are preferred, unless none is. Says whether any was. */
  const prefer = (
    isPreferred: (entry: (typeof active)[number]) => boolean,
    otherwise: CandidateVerdict,
  ): boolean => {
    if (!active.some(isPreferred)) return false;
    for (const entry of active) if (!isPreferred(entry)) outcomes[entry.index] = { verdict: otherwise };
    active = active.filter(isPreferred);
    return true;
  };
  // Lines 8 to 10, then 11 to 13.
  prefer(({ option }) => option.leg.riskClass !== 'high', 'riskier-leg');
  const avoidsHigh = prefer(({ levels }) => levels.some((level) => level !== 'high'), 'riskier-route');

  const scored = active.map(({ index, option, levels }) => {
    const activeLevels = avoidsHigh ? levels.filter((level) => level !== 'high') : levels;
    return { index, option, score: bestScore(option, activeLevels, situation) };
  });
  // Line 18: a strict comparison leaves a tie to the earlier candidate.
  const cheapest = scored.reduce((best, entry) => (isLess(entry.score, best.score) ? entry : best));
  // Line 17.
  const mostCostS = situation.tuning.lambda > 0 ? GOAL_PRIORITY_COST * cheapest.score.costS : Infinity;
  const priority = scored.find(
    ({ option, score }) =>
      option.isGoal &&
      (situation.goalDistanceM <= GOAL_PRIORITY_M ||
        (option.leg.riskClass === 'low' && score.costS <= mostCostS)),
  );
  const chosen = priority ?? cheapest;

  for (const { index, score } of scored) {
    const beaten = score.highRiskM > chosen.score.highRiskM ? 'more-high-risk' : 'costlier';
    outcomes[index] = {
      score,
      verdict: index === chosen.index ? 'chosen' : priority ? 'goal-priority' : beaten,
    };
  }
  const wonOnRisk = scored.some(({ score }) => score.costS < chosen.score.costS);
  const rule = priority ? 'goal-priority' : wonOnRisk ? 'fewest-high-risk' : 'lowest-cost';
  return { outcomes, winner: { index: chosen.index, score: chosen.score, rule } };
}
