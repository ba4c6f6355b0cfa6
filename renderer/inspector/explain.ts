import { formatChance, formatMetres, formatSeconds } from '#app/format.ts';
import type {
  Candidate,
  CandidateScore,
  CandidateSource,
  CandidateVerdict,
  ExplainedDecision,
} from '#app/planner/plan.ts';

export const SOURCE_NAMES: Record<CandidateSource, string> = {
  goal: 'On the goal itself',
  'goal-ray': 'On the line to the goal',
  'goal-fan': 'In the fan towards the goal',
  body: 'Relative to the body',
  world: 'On a compass bearing',
};

/** From the winner down to those removed first. */
export const VERDICTS: Record<CandidateVerdict, { name: string; reason: string }> = {
  chosen: { name: 'Chosen', reason: 'The robot commits to this local goal.' },
  costlier: { name: 'Costlier', reason: 'It was eligible, but the chosen one costs no more.' },
  'more-high-risk': {
    name: 'More high-risk ground',
    reason: 'It was eligible, but crosses more high-risk ground than the chosen one.',
  },
  'goal-priority': {
    name: 'The goal came first',
    reason: 'It was eligible, but the goal itself was in reach and takes priority.',
  },
  'riskier-route': {
    name: 'Riskier route after it',
    reason: 'The route after it needs high-risk ground, and another’s does not.',
  },
  'riskier-leg': { name: 'Riskier leg', reason: 'The leg to it is high risk, and another’s is not.' },
  'no-progress': { name: 'No progress', reason: 'It leaves no less to go than the previous local goal did.' },
  'no-route': { name: 'No route after it', reason: 'No admitted level connects it to the goal.' },
  'not-admitted': {
    name: 'Leg not admitted',
    reason: 'The leg to it is riskier than the highest level that the mission admits.',
  },
  prohibited: {
    name: 'Prohibited leg',
    reason: 'The leg’s chance of failure is past the prohibited threshold.',
  },
  'closed-ground': {
    name: 'Touches closed ground',
    reason: 'The body would touch closed ground, on the leg or while turning.',
  },
  merged: {
    name: 'Same cell as another',
    reason: 'It shares its cell with an earlier candidate, or with the robot.',
  },
  'off-map': { name: 'Off the map', reason: 'It lies off the map.' },
};

function winningScore({ candidates }: ExplainedDecision): CandidateScore | undefined {
  return candidates.find(({ verdict }) => verdict === 'chosen')?.score;
}

function whyCheapest(decision: ExplainedDecision): string {
  const rivals = decision.candidates.flatMap(({ verdict, score }) =>
    verdict === 'costlier' && score ? [score.costS] : [],
  );
  const eligible = decision.candidates.filter(({ score }) => score).length;
  if (eligible <= 1) return 'It was the only eligible candidate.';
  if (rivals.length === 0)
    return `Of ${eligible} eligible candidates, it crosses the least high-risk ground and costs the least.`;
  const marginS = Math.min(...rivals) - (winningScore(decision)?.costS ?? 0);
  const margin =
    marginS === 0
      ? 'level with a later one'
      : marginS < 0.005
        ? 'by under 0.01 s'
        : `by ${formatSeconds(marginS)}`;
  return `It has the lowest cost of ${eligible} eligible candidates, ${margin}.`;
}

export function whyItWon(decision: ExplainedDecision): string {
  switch (decision.rule) {
    case 'lowest-cost':
      return whyCheapest(decision);
    case 'fewest-high-risk':
      return `Every way on crosses high-risk ground, and this one crosses the least: ${formatMetres(winningScore(decision)?.highRiskM ?? 0)}. That outranks a lower cost.`;
    case 'goal-priority':
      return 'The goal itself is in reach, and takes priority over every other candidate.';
    case 'recovery':
      return 'No candidate was eligible, so the robot follows the field itself for one leg.';
    case 'best-ray':
      return 'No ray that leads on scores less.';
    case 'turn-in-place':
      return 'The way on lies behind, or no ray leads there, so the robot turns on the spot towards it.';
    case 'optimised-move':
      return 'It is the next move of the optimised path.';
    case 'overview':
      return 'The ground here is smooth and gentle, so the plan follows the overview. The robot weighs its candidates when it gets there.';
    case 'step-out':
      return 'The robot has no room to turn, so it first steps away from closed ground.';
  }
}

/** The rule that removed a candidate, with the figure that decided it. */
export function whyItLost({ verdict, score, leg }: Candidate, decision: ExplainedDecision): string {
  const { reason } = VERDICTS[verdict];
  const winner = winningScore(decision);
  if (verdict === 'costlier' && score && winner && score.costS > winner.costS) {
    return `It was eligible, but costs ${formatSeconds(score.costS - winner.costS)} more than the chosen one.`;
  }
  if (verdict === 'more-high-risk' && score && winner) {
    return `${reason} It crosses ${formatMetres(score.highRiskM)}, against ${formatMetres(winner.highRiskM)}.`;
  }
  if (verdict === 'no-progress' && decision.previous)
    return `${reason} That left ${formatSeconds(decision.previous.costS)}.`;
  return verdict === 'prohibited' && leg ? `${reason} It is ${formatChance(leg.failure)}.` : reason;
}
