import { expect, it } from 'vitest';
import { failureSites } from './failureSites.ts';

it('gathers failures by place, the worst place first, and leaves arrivals out', () => {
  const ends = [
    ['stuck', 2],
    ['arrived', 9],
    ['posture', 9],
    ['timeout', 3.1],
    ['stuck', 9.8],
  ];
  const sites = failureSites(ends.map(([outcome, xM], seed) => ({ seed, outcome, end: { xM, yM: 0 } })));
  expect(sites.map(({ at, runs }) => [at.xM, runs.map(({ seed }) => seed)])).toEqual([
    [9, [2, 4]],
    [2, [0]],
    [3.1, [3]],
  ]);
});
