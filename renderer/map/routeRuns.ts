import type { RoutePoint } from '#app/planner/plan.ts';

export interface RouteRun extends Pick<RoutePoint, 'riskClass' | 'unresolved'> {
  /** Begins with the last point of the run before. */
  points: RoutePoint[];
}

/** Cuts a route wherever its risk class or its unresolved flag changes. */
export function routeRuns(route: RoutePoint[]): RouteRun[] {
  const runs: RouteRun[] = [];
  for (let index = 1; index < route.length; index++) {
    const { riskClass, unresolved } = route[index];
    const last = runs.at(-1);
    if (last?.riskClass === riskClass && last.unresolved === unresolved) last.points.push(route[index]);
    else runs.push({ riskClass, unresolved, points: [route[index - 1], route[index]] });
  }
  return runs;
}
