import type { MapPoint } from '#app/geometry/frames.ts';
import type { Decision, Plan, RoutePoint } from '#app/planner/plan.ts';
import { ADMISSION_LEVELS, isAdmitted } from '#app/planner/risk.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { groundHeightM, walkLeg } from './legs.ts';
import type { Scene } from './scene.ts';
import type { Waypoints } from './waypoints.ts';

function routeOf(scene: Scene, { start, goals }: Waypoints, decisions: Decision[]): RoutePoint[] {
  const { terrain } = scene;
  const place = (point: MapPoint): Pick<RoutePoint, 'xM' | 'yM' | 'zM' | 'unresolved'> => ({
    xM: point.xM,
    yM: point.yM,
    zM: groundHeightM(terrain, point),
    unresolved: terrain.unresolved[cellAt(terrain, point.xM, point.yM)] === 1,
  });
  const riskClass = decisions.at(0)?.leg.riskClass ?? 'low';
  let last: RoutePoint = { ...place(start), distanceM: 0, timeS: 0, energyJ: 0, riskClass, decisionIndex: 0 };
  const route = [last];

  decisions.forEach(({ from, target, leg, goalIndex }, decisionIndex) => {
    for (const stride of walkLeg(scene, from, target, leg.timeS)) {
      last = {
        ...place(stride),
        distanceM: last.distanceM + stride.lengthM,
        timeS: last.timeS + stride.timeS,
        energyJ: last.energyJ + stride.energyJ,
        riskClass: leg.riskClass,
        decisionIndex,
      };
      route.push(last);
    }
    // A leg ends at its cell's centre; the route shows the goal where it was put, within that cell.
    if (decisions.at(decisionIndex + 1)?.goalIndex !== goalIndex)
      Object.assign(last, place(goals[goalIndex]));
  });
  return route;
}

/** The route and its totals, from a chain of decisions. */
export function assemblePlan(
  scene: Scene,
  waypoints: Waypoints,
  decisions: Decision[],
): Omit<Plan, 'timingsMs'> {
  const route = routeOf(scene, waypoints, decisions);
  const { distanceM: lengthM, timeS, energyJ } = route[route.length - 1];
  const legs = decisions.map(({ leg }) => leg);
  return {
    route,
    decisions: decisions.map(({ goalIndex, from, target, rule, admission, leg }) => ({
      goalIndex,
      from,
      target,
      rule,
      admission,
      leg,
    })),
    lengthM,
    timeS,
    energyJ,
    admission:
      ADMISSION_LEVELS.find((level) => legs.every((leg) => isAdmitted(leg.riskClass, level))) ?? 'high',
    arrivalProbability: legs.reduce((chance, leg) => chance * (1 - leg.failure), 1),
    highRiskM: legs.reduce((sumM, leg) => sumM + leg.highRiskM, 0),
    unresolvedM: route.reduce(
      (sumM, point, index) =>
        index > 0 && point.unresolved ? sumM + point.distanceM - route[index - 1].distanceM : sumM,
      0,
    ),
  };
}
