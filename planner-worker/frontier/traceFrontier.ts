import type { Frontier, RouteTotals } from '#app/planner/plan.ts';
import { createPricing, price } from '../fields/pricing.ts';
import { solveField } from '../fields/solveField.ts';
import { levelGraph } from '../fields/tieredFields.ts';
import { pathTotals, tracePath } from '../fields/tracePath.ts';
import { waitingTotals } from '../planning/stays.ts';
import type { FrontierProblem } from './frontierProblem.ts';
import { supportedPoints, type Terms } from './supportedPoints.ts';

/** Yields the frontier as far as it is known, after each solve. The last one is complete. */
export function* traceFrontier({
  network,
  admission,
  tuning,
  stages,
  waitS,
}: FrontierProblem): Generator<Frontier> {
  const { costs } = network;
  const storage = new Float64Array(costs.timeS.length);
  const baseOnly = createPricing(costs, { ...tuning, lambda: 0 });

  const cheapestAt = (lambda: number): RouteTotals & Terms => {
    const graph = levelGraph(network, admission, { ...tuning, lambda });
    const totals = waitingTotals(waitS);
    for (const { startState, goalCell } of stages) {
      const solved = { graph, field: solveField(graph, goalCell, { until: startState, into: storage }) };
      const { lengthM, timeS, energyJ } = pathTotals(solved, tracePath(solved, startState));
      totals.lengthM += lengthM;
      totals.timeS += timeS;
      totals.energyJ += energyJ;
    }
    return { ...totals, baseS: price(baseOnly, totals), energyS: totals.energyJ / costs.cruisePowerW };
  };
  for (const points of supportedPoints(cheapestAt)) yield { admission, base: tuning.base, points };
}
