import { edgeRunsM, neighbourOffsets, type EdgeCosts } from './edgeCosts.ts';
import { tollPerCm, type Pricing } from './pricing.ts';

/** Which moves and turns exist, as one byte of heading bits for each cell. None may touch the outermost cells. */
export interface EdgeSets {
  admitted: Uint8Array;
  /** The admitted edges that carry no toll. A path takes as few metres of the others as it can. */
  untolled: Uint8Array;
  turnable: Uint8Array;
}

/** A priced graph whose states are `cell * 8 + heading`: the robot stands in the cell, facing that way. */
export interface FieldGraph extends EdgeSets {
  costs: EdgeCosts;
  pricing: Pricing;
  /** `costs.timeS` or `costs.lengthM`, as the pricing asks. */
  base: Float32Array;
  offsets: Int32Array;
  /** For a tolled edge along each heading. */
  tolls: Float64Array;
}

export function createFieldGraph(costs: EdgeCosts, pricing: Pricing, sets: EdgeSets): FieldGraph {
  return {
    admitted: sets.admitted,
    untolled: sets.untolled,
    turnable: sets.turnable,
    costs,
    pricing,
    base: costs[pricing.base],
    offsets: neighbourOffsets(costs.width),
    tolls: edgeRunsM(costs.cellM).map((runM) => Math.round(100 * runM) * tollPerCm(pricing)),
  };
}

/** The cost of an admitted move. */
export function moveCost(graph: FieldGraph, cell: number, heading: number): number {
  const edge = cell * 8 + heading;
  const cost = graph.pricing.perBase * graph.base[edge] + graph.pricing.perJoule * graph.costs.energyJ[edge];
  return (graph.untolled[cell] >> heading) & 1 ? cost : cost + graph.tolls[heading];
}

/** The cost of turning by one heading. */
export function turnCost(graph: FieldGraph, cell: number): number {
  return graph.pricing.perTurnS * graph.costs.turnS[cell];
}
