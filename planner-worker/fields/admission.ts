import { HEADING_COUNT } from '#app/geometry/angles.ts';
import { riskRank, type AdmissionLevel, type RiskThresholds } from '#app/planner/risk.ts';
import type { Priors } from '../packs/pack.ts';

/** For each level, one byte for each cell: bit h is set where the edge along heading h is admitted. */
export type Admission = Record<AdmissionLevel, Uint8Array>;

/** Sorts the legal edges into the three nested levels, by the risk at the cell where each one begins. */
export function admitEdges(
  movable: Uint8Array,
  { failure, contact }: Priors,
  limits: RiskThresholds,
): Admission {
  const [lowEdges, contactEdges, highEdges] = [0, 1, 2].map(() => new Uint8Array(movable.length));
  for (let cell = 0; cell < movable.length; cell++) {
    const legal = movable[cell];
    if (legal === 0) continue;
    // One byte of heading bits for each risk class.
    let byClass = 0;
    for (let heading = 0; heading < HEADING_COUNT; heading++) {
      const edge = cell * HEADING_COUNT + heading;
      byClass |= 1 << (8 * riskRank(failure[edge], contact[edge], limits) + heading);
    }
    lowEdges[cell] = legal & byClass;
    contactEdges[cell] = legal & (byClass | (byClass >>> 8));
    highEdges[cell] = legal & (byClass | (byClass >>> 8) | (byClass >>> 16));
  }
  return { low: lowEdges, contact: contactEdges, high: highEdges };
}
