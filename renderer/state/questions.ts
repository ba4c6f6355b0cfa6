import { stopsOf, type Mission, type Tuning } from '#app/mission/mission.ts';
import type { LayerRequest } from '#app/planner/calls.ts';
import { shownDecisionIndex, type ResultName, type Results } from './results.ts';
import type { View } from './view.ts';

type PlannerCall =
  | ['surfaces', Mission['terrain'], Mission['surfaces']]
  | ['layer', Mission, LayerRequest]
  | ['plan' | 'frontier', Mission]
  | ['decision', Mission, number];

/** A call to the planner, with a key that changes only when its answer might. */
export interface Question {
  key: string;
  call: PlannerCall;
}

function question(call: PlannerCall, ...inputs: unknown[]): Question {
  return { call, key: JSON.stringify([call.slice(2), inputs]) };
}

function without(tuning: Tuning, ...names: (keyof Tuning)[]): unknown {
  return Object.entries(tuning).filter(([name]) => !names.includes(name as keyof Tuning));
}

/** Everything that the screen wants to know now. What is absent is not wanted. */
export function questionsFor(
  mission: Mission,
  view: View,
  results: Results,
): Partial<Record<ResultName, Question>> {
  const { terrain, pack, surfaces, zones, start, navigator, payloadKg, battery, tuning } = mission;
  const goals = stopsOf(mission);
  const ground = [terrain, pack, surfaces, zones, payloadKg];
  // Otherwise the battery changes no route.
  const thrift = battery.raisesLambda && [battery, start, navigator];
  const trip = [ground, start, goals, navigator];
  const plan = results.plan?.value;
  const questions: Partial<Record<ResultName, Question>> = {};

  // Wanted under every layer, for the cursor's read-out.
  const thresholds = [tuning.contact, tuning.highFailure, tuning.prohibitedFailure];
  questions.risk = question(
    ['layer', mission, { kind: 'risk', heading: view.riskHeading }],
    [terrain, pack, zones],
    thresholds,
  );
  if (surfaces.length > 0) questions.surfaces = question(['surfaces', terrain, surfaces], terrain);
  if (view.layer === 'slope') questions.slope = question(['layer', mission, { kind: 'slope' }], terrain);

  if (goals.length > 0 && (view.showsIsochrones || view.layer === 'route-time')) {
    const admission = view.timeLevel === 'route' ? (plan?.admission ?? tuning.maxAdmission) : view.timeLevel;
    const goalIndex = Math.min(view.timeGoalIndex, goals.length - 1);
    const request = { kind: 'route-time', admission, goalIndex } as const;
    questions.routeTime = question(
      ['layer', mission, request],
      ground,
      goals,
      thrift,
      without(tuning, 'surchargeS'),
    );
  }

  const waysHome = [ground, start, thresholds, tuning.maxAdmission];
  if (start && view.layer === 'range')
    questions.roundTrip = question(['layer', mission, { kind: 'round-trip' }], waysHome);

  if (!start || goals.length === 0) return questions;
  questions.plan = question(['plan', mission], trip, tuning, thrift);
  if (!plan || plan.decisions.length === 0) return questions;
  questions.decision = question(
    ['decision', mission, shownDecisionIndex(plan, view.decisionIndex)],
    trip,
    tuning,
    thrift,
  );
  if (!battery.isOneWay)
    questions.returnEnergy = question(['layer', mission, { kind: 'return-energy' }], waysHome);
  questions.frontier = question(['frontier', mission], trip, without(tuning, 'lambda', 'surchargeS'));
  return questions;
}
