import type { MapPoint } from '#app/geometry/frames.ts';
import {
  poseAfterDecision,
  type Decision,
  type Plan,
  type RoutePoint,
  type RouteTotals,
} from '#app/planner/plan.ts';
import { ADMISSION_LEVELS, isAdmitted } from '#app/planner/risk.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { groundHeightM } from './legs.ts';
import type { Passage } from './passage.ts';
import type { Scene } from './scene.ts';
import { poseAfterStay, stayTotals } from './stays.ts';
import type { Waypoints } from './waypoints.ts';

function routeOf(
  scene: Scene,
  { start, goals }: Waypoints,
  passages: Passage[],
): Pick<Plan, 'route' | 'departures'> {
  const { terrain } = scene;
  // An overview's heights are too coarse, so there a waypoint takes that of the stride beside it.
  const place = (
    point: MapPoint,
    beside?: { zM: number },
  ): Pick<RoutePoint, 'xM' | 'yM' | 'zM' | 'unresolved'> => ({
    xM: point.xM,
    yM: point.yM,
    zM: scene.region && beside ? beside.zM : groundHeightM(terrain, point),
    unresolved: terrain.unresolved[cellAt(terrain, point.xM, point.yM)] === 1,
  });
  const riskClass = passages.at(0)?.decision.leg.riskClass ?? 'low';
  let last: RoutePoint = {
    ...place(start, passages.at(0)?.strides[0]),
    distanceM: 0,
    timeS: 0,
    energyJ: 0,
    riskClass,
    decisionIndex: 0,
  };
  const route = [last];
  const extend = (
    point: MapPoint & { zM: number },
    { lengthM, timeS, energyJ }: RouteTotals,
    leg?: Partial<RoutePoint>,
  ): void => {
    last = {
      ...last,
      ...place(point, point),
      ...leg,
      distanceM: last.distanceM + lengthM,
      timeS: last.timeS + timeS,
      energyJ: last.energyJ + energyJ,
    };
    route.push(last);
  };

  let pose = start;
  let decisionIndex = 0;
  const departures = goals.map((goal, goalIndex) => {
    const first = decisionIndex;
    for (; passages.at(decisionIndex)?.decision.goalIndex === goalIndex; decisionIndex++) {
      const { decision, strides } = passages[decisionIndex];
      for (const stride of strides)
        extend(stride, stride, { riskClass: decision.leg.riskClass, decisionIndex });
      pose = poseAfterDecision(decision);
    }
    // A leg ends at its cell's centre; the route shows the goal where it was put, within that cell.
    if (decisionIndex > first) Object.assign(last, place(goal, last));
    const stay = stayTotals(scene, goal, pose.yawRad);
    if (stay.timeS > 0) extend(last, stay);
    pose = poseAfterStay(pose, goal);
    return route.length - 1;
  });
  return { route, departures };
}

export function planTotals(
  route: RoutePoint[],
  decisions: Decision[],
): Omit<Plan, 'route' | 'departures' | 'decisions' | 'timingsMs'> {
  const { distanceM: lengthM, timeS, energyJ } = route[route.length - 1];
  const legs = decisions.map(({ leg }) => leg);
  return {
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

/** The route and its totals, from a chain of any navigator's decisions. */
export function assemblePlan(
  scene: Scene,
  waypoints: Waypoints,
  passages: Passage[],
): Omit<Plan, 'timingsMs'> {
  const { route, departures } = routeOf(scene, waypoints, passages);
  const decisions = passages.map(({ decision }) => decision);
  return {
    route,
    departures,
    decisions: decisions.map(({ goalIndex, from, target, targetYawRad, rule, admission, leg }) => ({
      goalIndex,
      from,
      target,
      targetYawRad,
      rule,
      admission,
      leg,
    })),
    ...planTotals(route, decisions),
  };
}
