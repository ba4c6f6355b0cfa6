import type { Tuning } from '#app/mission/mission.ts';
import type { Remaining } from '#app/planner/plan.ts';
import { ADMISSION_LEVELS, isAdmitted, type AdmissionLevel } from '#app/planner/risk.ts';
import type { Admission } from './admission.ts';
import type { EdgeCosts } from './edgeCosts.ts';
import { createFieldGraph, type FieldGraph } from './fieldGraph.ts';
import { createPricing, remainingOf } from './pricing.ts';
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
  field: Field;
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
  const widen = (narrower: SolvedField, level: AdmissionLevel): SolvedField => {
    const graph = levelGraph(network, level, tuning);
    return { graph, field: widenField(graph, { admitted: narrower.graph.admitted, field: narrower.field }) };
  };
  const graph = levelGraph(network, 'low', tuning);
  const low = { graph, field: solveField(graph, goalCell) };
  const contact = widen(low, 'contact');
  return { low, contact, high: widen(contact, 'high') };
}

export function remainingAt(fields: TieredFields, state: number): Record<AdmissionLevel, Remaining> {
  const at = ({ graph, field }: SolvedField): Remaining => remainingOf(graph.pricing, field[state]);
  return { low: at(fields.low), contact: at(fields.contact), high: at(fields.high) };
}

/** The strictest level, up to `most`, that connects a state to the goal. */
export function connectingLevel(
  fields: TieredFields,
  state: number,
  most: AdmissionLevel,
): AdmissionLevel | undefined {
  return ADMISSION_LEVELS.find((level) => isAdmitted(level, most) && fields[level].field[state] < Infinity);
}
