import type { Stretch } from '#app/drive/preflight.ts';
import type { Plan } from '#app/planner/plan.ts';
import { planTotals } from '../../planning/assemblePlan.ts';

/** A plan that ends at the point `from` of a longer one, and that one from there on. */
export function joinPlans(near: Plan, long: Plan, from: number): Plan {
  const [joint, end] = [long.route[from], near.route[near.route.length - 1]];
  const rest = long.route.slice(from + 1);
  const firstDecision = rest.at(0)?.decisionIndex ?? long.decisions.length;
  const route = [
    ...near.route,
    ...rest.map((point) => ({
      ...point,
      distanceM: end.distanceM + point.distanceM - joint.distanceM,
      timeS: end.timeS + point.timeS - joint.timeS,
      energyJ: end.energyJ + point.energyJ - joint.energyJ,
      decisionIndex: near.decisions.length + point.decisionIndex - firstDecision,
    })),
  ];
  const decisions = [...near.decisions, ...long.decisions.slice(firstDecision)];
  const departures = long.departures.map((index) =>
    index < from ? 0 : near.route.length - 1 + index - from,
  );
  return { ...near, route, decisions, departures, ...planTotals(route, decisions) };
}

/** A stretch that runs on past the joint is one stretch, with one approval. */
export function joinStretches(stretches: Stretch[]): Stretch[] {
  const joined: Stretch[] = [];
  for (const next of stretches) {
    const before = joined.findLast(({ kind }) => kind === next.kind);
    if (before?.approval === next.approval && Math.abs(before.fromM + before.lengthM - next.fromM) < 1e-6) {
      before.points = [...before.points, ...next.points];
      before.lengthM += next.lengthM;
    } else joined.push({ ...next });
  }
  return joined;
}
