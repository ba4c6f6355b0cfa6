import { expect, test } from 'vitest';
import { createRandom } from '#app/random.ts';
import { box, refusalOf, setUp, terrainOf } from '../../testing/builders.ts';
import { bestOrder } from './bestOrder.ts';
import { cheapestTour, tourCost } from './cheapestTour.ts';

const permutations = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((item, at) => permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
const upTo = (count) => [...Array(count).keys()];

test('the order of a few goals is the cheapest of all, where costs differ with the direction', () => {
  const random = createRandom(1);
  for (const count of [1, 2, 3, 4, 5, 6, 6, 6]) {
    const costs = upTo(count + 1).map(() => upTo(count + 2).map(() => random.uniform(1, 100)));
    const least = Math.min(...permutations(upTo(count)).map((order) => tourCost(costs, order)));
    expect(tourCost(costs, cheapestTour(costs))).toBeCloseTo(least, 9);
  }
});

test('60 shuffled goals on a circle are visited round it, the cheaper way', () => {
  const random = createRandom(2);
  const angles = [0, ...upTo(60).map(() => random.uniform(0, 2 * Math.PI)), 2 * Math.PI];
  const cost = (from, to) => Math.abs(Math.sin((to - from) / 2)) * (Math.sin(to - from) > 0 ? 1 : 1.2);
  const order = cheapestTour(angles.slice(0, -1).map((from) => angles.map((to) => cost(from, to))));
  expect(order).toEqual(upTo(60).sort((a, b) => angles[a + 1] - angles[b + 1]));
});

test('a long tour on uneven costs keeps every goal, and is cheaper than it was', () => {
  const random = createRandom(3);
  const costs = upTo(41).map(() => upTo(42).map(() => random.uniform(1, 100)));
  const order = cheapestTour(costs);
  expect(order.toSorted((a, b) => a - b)).toEqual(upTo(40));
  expect(tourCost(costs, order)).toBeLessThan(tourCost(costs, upTo(40)) / 3);
});

const FLAT = terrainOf(12, 6);

async function orderOn(settings) {
  const { pipeline, job, mission } = await setUp(FLAT, settings);
  pipeline.terrain = async () => FLAT;
  return bestOrder(pipeline, job, mission);
}

test('the best order goes by the way round a fence, and not by the straight line', async () => {
  const trip = {
    start: [1, 1],
    goals: [
      [1, 5],
      [10, 1],
    ],
  };
  expect((await orderOn(trip)).order).toEqual([0, 1]);
  const fenced = await orderOn({ ...trip, zones: [box('keep-out', -1, 2.9, 10, 3.1)] });
  expect(fenced.order).toEqual([1, 0]);
  expect(fenced.costS).toBeLessThan(0.8 * fenced.formerCostS);
});

test('a return to the start counts, and an order that is best already stays', async () => {
  const goals = [
    [1, 5],
    [3, 1],
    [11, 3],
  ];
  expect((await orderOn({ start: [1, 1], goals })).order.at(-1)).toBe(2);
  const round = await orderOn({ start: [1, 1], goals, returnsToStart: true });
  expect(round.order[1]).toBe(2);
  const again = await orderOn({
    start: [1, 1],
    goals: round.order.map((at) => goals[at]),
    returnsToStart: true,
  });
  expect(again).toMatchObject({ order: [0, 1, 2], formerCostS: again.costS });
});

test('a goal that nothing reaches is refused', async () => {
  const goals = [
    [3, 3],
    [10, 3],
  ];
  const refusal = await refusalOf(orderOn({ goals, zones: [box('keep-out', 6, -1, 7, 7)] }));
  expect(refusal.reason).toBe('no-route');
});
