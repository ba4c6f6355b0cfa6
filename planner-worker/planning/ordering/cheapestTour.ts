/**
 * `costs[from][to]`, where 0 is the start, 1 to n are the goals, and n + 1 is the end. A tour that may end anywhere
 * has 0 in the last column. Costs are finite, and may differ with the direction.
 */
export type TourCosts = readonly (readonly number[])[];

/** Up to here every order is weighed, in about n² 2ⁿ steps. */
export const MOST_EXACT_GOALS = 13;
const LONGEST_MOVED_RUN = 3;
/** A gain of less than this share of the tour may be a rounding error. */
const LEAST_GAIN = 1e-12;

/** `order` lists goals by their index from 0. */
export function tourCost(costs: TourCosts, order: readonly number[]): number {
  const path = pathOf(order);
  return path.slice(1).reduce((sum, to, step) => sum + costs[path[step]][to], 0);
}

function pathOf(order: readonly number[]): number[] {
  return [0, ...order.map((goal) => goal + 1), order.length + 1];
}

/** Held and Karp: the least cost of finishing from each goal, for each set of goals that are left. */
function exactOrder(costs: TourCosts, count: number): number[] {
  const finishing = new Float64Array((count + 1) << count);
  const next = new Int8Array(finishing.length);
  for (let left = 0; left < 1 << count; left++) {
    for (let at = 0; at <= count; at++) {
      let least = left === 0 ? costs[at][count + 1] : Infinity;
      for (let goal = 0; goal < count; goal++) {
        if (((left >> goal) & 1) === 0) continue;
        const cost = costs[at][goal + 1] + finishing[((goal + 1) << count) | (left ^ (1 << goal))];
        if (cost < least) [least, next[(at << count) | left]] = [cost, goal];
      }
      finishing[(at << count) | left] = least;
    }
  }
  const order: number[] = [];
  for (let at = 0, left = (1 << count) - 1; left !== 0; left ^= 1 << (at - 1)) {
    order.push(next[(at << count) | left]);
    at = order[order.length - 1] + 1;
  }
  return order;
}

function nearestFirst(costs: TourCosts, goals: number[]): number[] {
  const left = new Set(goals);
  const order: number[] = [];
  while (left.size > 0) {
    const from = costs[(order.at(-1) ?? -1) + 1];
    const nearest = [...left].reduce((best, goal) => (from[goal + 1] < from[best + 1] ? goal : best));
    order.push(nearest);
    left.delete(nearest);
  }
  return order;
}

/** A cheaper order, by reversing a run of goals where it lies or by moving a short one elsewhere, if there is one. */
function improved(costs: TourCosts, order: number[]): number[] | undefined {
  const path = pathOf(order);
  const link = (from: number, to: number): number => costs[path[from]][path[to]];
  let best: { gain: number; make?: () => number[] } = { gain: LEAST_GAIN * tourCost(costs, order) };
  for (let first = 1; first <= order.length; first++) {
    let reversalCost = 0;
    for (let last = first; last <= order.length; last++) {
      if (last > first) reversalCost += link(last, last - 1) - link(last - 1, last);
      const ends = link(first - 1, first) + link(last, last + 1);
      const run = (): number[] => order.slice(first - 1, last);
      const rest = (): number[] => order.toSpliced(first - 1, last - first + 1);
      const reversalGain = ends - link(first - 1, last) - link(first, last + 1) - reversalCost;
      if (reversalGain > best.gain)
        best = { gain: reversalGain, make: () => rest().toSpliced(first - 1, 0, ...run().reverse()) };

      for (let after = 0; last - first < LONGEST_MOVED_RUN && after <= order.length; after++) {
        if (after >= first - 1 && after <= last) continue;
        const joins = link(first - 1, last + 1) + link(after, first) + link(last, after + 1);
        const gain = ends + link(after, after + 1) - joins;
        const at = after < first ? after : after - (last - first + 1);
        if (gain > best.gain) best = { gain, make: () => rest().toSpliced(at, 0, ...run()) };
      }
    }
  }
  return best.make?.();
}

function polished(costs: TourCosts, first: number[]): number[] {
  let order = first;
  for (let better = improved(costs, order); better; better = improved(costs, order)) order = better;
  return order;
}

/** The cheapest order of a few goals, or a good one of many. The given order stands unless another beats it. */
export function cheapestTour(costs: TourCosts): number[] {
  const given = costs.slice(1).map((_, goal) => goal);
  const rivals =
    given.length <= MOST_EXACT_GOALS
      ? [exactOrder(costs, given.length)]
      : [given, nearestFirst(costs, given)].map((order) => polished(costs, order));
  return rivals.reduce(
    (best, order) => (tourCost(costs, order) < (1 - LEAST_GAIN) * tourCost(costs, best) ? order : best),
    given,
  );
}
