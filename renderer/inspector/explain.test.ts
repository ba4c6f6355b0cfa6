import { expect, it } from 'vitest';
import { whyItLost, whyItWon } from './explain.ts';

const scored = (verdict, costS, highRiskM = 0) => ({ verdict, score: { costS, highRiskM } }) as never;
const decision = (rule, ...candidates) => ({ rule, candidates }) as never;

it('gives the margin over the runner-up, counting only eligible candidates', () => {
  const made = decision(
    'lowest-cost',
    scored('costlier', 42),
    scored('chosen', 40),
    scored('costlier', 40.5),
    { verdict: 'merged' },
  );
  expect(whyItWon(made)).toBe('It has the lowest cost of 3 eligible candidates, by 0.50 s.');
});

it('calls a tie a tie', () => {
  expect(whyItWon(decision('lowest-cost', scored('chosen', 40), scored('costlier', 40)))).toContain(
    'level with',
  );
});

it('explains a cheaper loser by its high-risk metres, not its cost', () => {
  const loser = scored('more-high-risk', 30, 2.4);
  const made = decision('fewest-high-risk', scored('chosen', 40, 0.6), loser);
  expect(whyItWon(made)).toContain('the least: 0.6 m');
  expect(whyItLost(loser, made)).toContain('2.4 m, against 0.6 m');
});
