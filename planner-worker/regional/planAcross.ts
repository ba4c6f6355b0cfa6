import type { Pose } from '#app/geometry/frames.ts';
import type { Trip } from '#app/mission/mission.ts';
import { poseAfterDecision } from '#app/planner/plan.ts';
import { isAdmitted } from '#app/planner/risk.ts';
import type { Errand, Method } from '../navigators/navigator.ts';
import { assessLegs } from '../planning/legs.ts';
import { straightPassage, type Passage } from '../planning/passage.ts';
import type { Scene } from '../planning/scene.ts';
import type { Job } from '../planning/Stage.ts';
import { timedPlan } from '../planning/timedPlan.ts';
import { checkWaypoint, placeWaypoints } from '../planning/waypoints.ts';
import { errandWithin, type Region } from './Region.ts';
import { Scout, type Quest, type Stretch } from './Scout.ts';
import { nearestCell, shapeAround } from './Windows.ts';

/** The nearest valid point that a refusal offers lies within this. */
const WAYPOINT_MARGIN_M = 5;

/** Refuses the first waypoint that the robot cannot stand on. */
export async function checkWaypointsAcross(
  job: Job,
  scene: Scene,
  region: Region,
  trip: Trip,
): Promise<void> {
  const { start, goals } = placeWaypoints(scene, trip);
  const all = [start, ...goals];
  for (const [index, point] of all.entries()) {
    if (region.isPlain(nearestCell(scene.terrain, point))) continue;
    const closeup = await region.closeup(
      job,
      shapeAround(region.relief, [point], WAYPOINT_MARGIN_M),
      scene.tuning,
    );
    checkWaypoint(closeup.scene, trip, all, index);
  }
}

async function plainPassage(
  { scene, goalIndex }: Errand,
  from: Pose,
  { to, admission }: Stretch,
): Promise<Passage> {
  const target = { xM: to.xM, yM: to.yM };
  const [leg] = await assessLegs(scene, from, [target]);
  // Its chances compound over a length that the robot will walk as several legs, each of low risk.
  const figures = { ...leg, riskClass: 'low', highRiskM: 0 } as const;
  return straightPassage(scene, {
    goalIndex,
    from,
    target,
    rule: 'overview',
    admission,
    leg: figures,
    candidates: [],
  });
}

/** A navigator's plan to one goal of a region: its own decisions in each window, and straight legs between them. */
export async function planAcross(
  quest: Quest,
  method: Method,
  errand: Errand,
  start: Pose,
): Promise<Passage[]> {
  const { job, scene, region } = quest;
  type Walked = { passages: Passage[]; end: Pose };
  const walked = await new Scout(quest).follow(start, async (stretch, before?: Walked): Promise<Walked> => {
    const from = before?.end ?? start;
    const { shape, to } = stretch;
    const within = shape && errandWithin(await region.closeup(job, shape, scene.tuning), to);
    const passages = within
      ? await timedPlan(job, method, { ...errand, ...within, isOnTheWay: to !== quest.goal }, from)
      : [await plainPassage(errand, from, stretch)];
    // A window knows the risk up to its own end, and the overview what follows.
    for (const { decision } of passages) {
      if (isAdmitted(decision.admission, stretch.admission)) decision.admission = stretch.admission;
    }
    const last = passages.at(-1);
    return { passages, end: last ? poseAfterDecision(last.decision) : from };
  });
  return walked.flatMap(({ passages }) => passages);
}
