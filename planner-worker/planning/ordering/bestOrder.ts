import type { Mission } from '#app/mission/mission.ts';
import type { GoalOrder } from '#app/planner/goalOrder.ts';
import type { Remaining } from '#app/planner/plan.ts';
import { RefusalError } from '#app/refusal.ts';
import type { Pipeline } from '../Pipeline.ts';
import type { Job } from '../Stage.ts';
import { cheapestTour, MOST_EXACT_GOALS, tourCost, type TourCosts } from './cheapestTour.ts';
import { travelCosts } from './travelCosts.ts';

/** A decimetre is as finely as legs tell high-risk ground. */
const HIGH_RISK_STEP_M = 0.1;

function tourCostsOf(travel: Remaining[][], count: number, price: (way: Remaining) => number): TourCosts {
  const places = Array.from({ length: count + 1 }, (_, place) => place);
  return places.map((from) => [0, ...places.map((to) => (to < travel.length ? price(travel[to][from]) : 0))]);
}

/** The order with the fewest high-risk metres and then the least cost, as a route is chosen. */
export async function bestOrder(pipeline: Pipeline, job: Job, mission: Mission): Promise<GoalOrder> {
  const count = mission.goals.length;
  const travel = await travelCosts(pipeline, job, mission);
  const ways = travel.flat().filter(({ costS }) => costS < Infinity);
  const mostOfATour = (price: (way: Remaining) => number): number =>
    (count + 1) * ways.reduce((most, way) => Math.max(most, price(way)), 1);
  // Each of these outweighs all that a whole tour can gather of the kind before it.
  const stepToll = mostOfATour(({ costS }) => costS);
  const tolled = ({ costS, highRiskM }: Remaining): number =>
    costS + stepToll * Math.ceil(highRiskM / HIGH_RISK_STEP_M);
  const noWay = 2 * mostOfATour(tolled);

  const order = cheapestTour(tourCostsOf(travel, count, (way) => Math.min(noWay, tolled(way))));
  const plain = tourCostsOf(travel, count, ({ costS }) => costS);
  const costS = tourCost(plain, order);
  if (costS === Infinity) {
    throw new RefusalError(
      'no-route',
      'No order was found that connects every goal. Move or delete the goal that has no route.',
    );
  }
  const formerCostS = tourCost(plain, [...order.keys()]);
  return { order, costS, formerCostS, isExact: count <= MOST_EXACT_GOALS };
}
