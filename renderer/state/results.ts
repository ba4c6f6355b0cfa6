import { create } from 'zustand';
import type { MapPoint } from '#app/geometry/frames.ts';
import type { Catalogue, Layer } from '#app/planner/calls.ts';
import type { ExplainedDecision, Frontier, Plan } from '#app/planner/plan.ts';
import type { Refusal } from '#app/refusal.ts';
import type { Surfaces } from '#app/terrain/surfaces.ts';
import { useView } from './view.ts';

export interface ResultValues {
  surfaces: Surfaces | null;
  risk: Extract<Layer, { kind: 'risk' }>;
  slope: Extract<Layer, { kind: 'slope' }>;
  routeTime: Extract<Layer, { kind: 'route-time' }>;
  returnEnergy: Extract<Layer, { energyJ: Float32Array }>;
  roundTrip: Extract<Layer, { energyJ: Float32Array }>;
  plan: Plan;
  decision: ExplainedDecision;
  frontier: Frontier;
}

export type ResultName = keyof ResultValues;

/** The planner's latest answer to one question. */
export interface Result<Value> {
  /** Names the inputs that it was computed from. */
  key: string;
  /** The mission or the view has changed since. */
  isStale: boolean;
  /** More of it is on the way. */
  isPartial?: boolean;
  value?: Value;
  refusal?: Refusal;
}

export type Results = { [Name in ResultName]?: Result<ResultValues[Name]> };

export const useResults = create<Results>(() => ({}));

export const useCatalogue = create<Catalogue>(() => ({ samples: [] }));

/** What the operator is waiting for. */
export const useActivity = create<{ opening: string | null; isPlanning: boolean; stage: string | null }>(
  () => ({
    opening: null,
    isPlanning: false,
    stage: null,
  }),
);

/** On a large map: the route as the overview has it, for as long as its plan is being refined. */
export const useDraft = create<{ line: MapPoint[] | null }>(() => ({ line: null }));

/** The chosen decision, or the last one where the plan has become shorter. */
export function shownDecisionIndex(plan: Plan, chosen: number): number {
  return Math.min(chosen, plan.decisions.length - 1);
}

export function selectDecision(plan: Plan, decisionIndex: number): void {
  const timeGoalIndex = plan.decisions.at(decisionIndex)?.goalIndex ?? 0;
  useView.setState({ decisionIndex, timeGoalIndex, candidateIndex: null });
}
