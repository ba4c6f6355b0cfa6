import type { Tuning } from '#app/mission/mission.ts';
import type { Remaining } from '#app/planner/plan.ts';
import { ADMISSION_LEVELS, isAdmitted, type AdmissionLevel } from '#app/planner/risk.ts';
import type { Admission } from './admission.ts';
import type { EdgeCosts } from './edgeCosts.ts';
import { createFieldGraph, type FieldGraph } from './fieldGraph.ts';
import { createPricing, remainingOf, tollPerCm } from './pricing.ts';
import { solveField, widenField, type Field } from './solveField.ts';

/** Everything that the fields depend on, apart from the goal and the tuning. */
export interface Network {
  costs: EdgeCosts;
  admission: Admission;
  turnable: Uint8Array;
}

export type FieldTuning = Pick<Tuning, 'lambda' | 'base' | 'highRiskRule'>;

export interface SolvedField {
  graph: FieldGraph;
  /** Read it through `valueAt`: two levels may share one. */
  field: Field;
  /** Values from here up belong to the wider level. */
  ceiling?: number;
}

export type TieredFields = Record<AdmissionLevel, SolvedField>;

export function levelGraph(
  { costs, admission, turnable }: Network,
  level: AdmissionLevel,
  tuning: FieldTuning,
): FieldGraph {
  const admitted = admission[level];
  const isTolled = level === 'high' && tuning.highRiskRule === 'fewest-metres';
  const untolled = isTolled ? admission.contact : admitted;
  return createFieldGraph(costs, createPricing(costs, tuning), { admitted, untolled, turnable });
}

/** The three nested fields to one goal. Each level starts from the answer of the one before. */
export function solveTieredFields(network: Network, tuning: FieldTuning, goalCell: number): TieredFields {
  const [low, contact, high] = ADMISSION_LEVELS.map((level) => levelGraph(network, level, tuning));
  const lowField = solveField(low, goalCell);
  const contactField = widenField(contact, { admitted: low.admitted, field: lowField }, false);
  // A tolled path never beats an untolled one, so the high level only fills the contact level's gaps.
  const isShared = high.untolled !== high.admitted && contactField !== lowField;
  const highField = widenField(high, { admitted: contact.admitted, field: contactField }, isShared);
  return {
    low: { graph: low, field: lowField },
    contact: { graph: contact, field: contactField, ceiling: isShared ? tollPerCm(high.pricing) : Infinity },
    high: { graph: high, field: highField },
  };
}

/** The least cost from a state to the goal, tolls included; Infinity where the level has no way. */
export function valueAt({ field, ceiling = Infinity }: SolvedField, state: number): number {
  return field[state] < ceiling ? field[state] : Infinity;
}

export function remainingAt(fields: TieredFields, state: number): Record<AdmissionLevel, Remaining> {
  const at = (solved: SolvedField): Remaining => remainingOf(solved.graph.pricing, valueAt(solved, state));
  return { low: at(fields.low), contact: at(fields.contact), high: at(fields.high) };
}

/** The strictest level, up to `most`, that connects a state to the goal. */
export function connectingLevel(
  fields: TieredFields,
  state: number,
  most: AdmissionLevel,
): AdmissionLevel | undefined {
  return ADMISSION_LEVELS.find(
    (level) => isAdmitted(level, most) && valueAt(fields[level], state) < Infinity,
  );
}
