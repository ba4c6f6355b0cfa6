import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '#app/random.ts';
import { levelGraph } from '../fields/tieredFields.ts';
import { solveField } from '../fields/solveField.ts';
import { setUp, terrainOf } from '../testing/builders.ts';
import { randomTerrain } from '../testing/randomTerrain.ts';
import { frontierProblem } from './frontierProblem.ts';
import { supportedPoints } from './supportedPoints.ts';
import { traceFrontier } from './traceFrontier.ts';

async function frontierOn(terrain, settings) {
  const { pipeline, job, scene, mission } = await setUp(terrain, settings);
  const problem = await frontierProblem(pipeline, job, scene, mission);
  return { problem, ...[...traceFrontier(problem)].at(-1) };
}

test('it finds exactly the lower convex hull of a set of paths, in about two solves a point', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = createRandom(seed);
      const paths = Array.from({ length: 200 }, () => {
        const timeS = random.uniform(10, 30);
        return { timeS, lengthM: 0, energyJ: 300 / timeS + random.uniform() };
      });
      const isBelowChord = (p, a, b) =>
        (p.energyJ - a.energyJ) * (b.timeS - a.timeS) < (b.energyJ - a.energyJ) * (p.timeS - a.timeS);
      const hull = [];
      for (const path of paths.toSorted((a, b) => a.timeS - b.timeS)) {
        if (path.energyJ >= hull.at(-1)?.energyJ) continue;
        while (hull.length > 1 && !isBelowChord(hull.at(-1), hull.at(-2), path)) hull.pop();
        hull.push(path);
      }
      const cheapest = (lambda) =>
        paths.reduce((a, b) => (b.timeS + lambda * b.energyJ < a.timeS + lambda * a.energyJ ? b : a));
      const steps = [
        ...supportedPoints((lambda) => ({
          ...cheapest(lambda),
          baseS: cheapest(lambda).timeS,
          energyS: cheapest(lambda).energyJ,
        })),
      ];

      expect(steps.at(-1)).toMatchObject(hull);
      expect(steps.at(-1)).toMatchObject(steps.at(-1).map(({ lambda }) => cheapest(lambda)));
      expect(steps.length).toBeLessThanOrEqual(2 * hull.length);
    }),
    { seed: 3, numRuns: 50 },
  );
});

test('along the frontier energy never rises and base cost never falls, and no λ finds a cheaper path', async () => {
  let points = 0;
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.constantFrom('time', 'length'), async (seed, base) => {
      const settings = {
        start: [1, 1],
        goals: [
          [11, 11],
          [1.5, 10],
        ],
        tuning: { base },
      };
      const frontier = await frontierOn(randomTerrain(seed, 12, 6), settings).catch(
        (error) => error.refusal ?? Promise.reject(error),
      );
      fc.pre(frontier.status !== 'refused');
      const baseS = ({ timeS, lengthM }) => (base === 'time' ? timeS : lengthM / 0.8);
      points += frontier.points.length;

      expect(frontier.points[0].lambda).toBe(0);
      frontier.points.slice(1).forEach((point, index) => {
        const before = frontier.points[index];
        expect(point.lambda).toBeGreaterThan(before.lambda);
        expect(point.energyJ).toBeLessThan(before.energyJ);
        expect(baseS(point)).toBeGreaterThan(baseS(before));
      });

      const { network, admission, tuning, stages } = frontier.problem;
      if (admission === 'high') return;
      for (const lambda of [0, 0.05, 0.7, 3, 100]) {
        const graph = levelGraph(network, admission, { ...tuning, lambda });
        const exact = stages.reduce(
          (sum, { startState, goalCell }) => sum + solveField(graph, goalCell)[startState],
          0,
        );
        const costs = frontier.points.map(
          (point) => baseS(point) + (lambda * point.energyJ) / network.costs.cruisePowerW,
        );
        expect(Math.min(...costs) / exact).toBeCloseTo(1, 6);
      }
    }),
    { seed: 4, numRuns: 12 },
  );
  expect(points).toBeGreaterThan(36);
});

test('flat ground has one point', async () => {
  const { points, admission } = await frontierOn(terrainOf(10, 4), {
    start: [1.05, 2.05],
    goals: [[9.05, 2.05]],
  });
  expect(admission).toBe('low');
  expect(points).toMatchObject([{ lambda: 0, lengthM: expect.closeTo(8, 4), timeS: expect.closeTo(10, 4) }]);
});
