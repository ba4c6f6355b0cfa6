import type { Mission, Trip } from '#app/mission/mission.ts';
import { poseAfterDecision, type ExplainedDecision, type Plan } from '#app/planner/plan.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { METHODS } from '../navigators/createNavigator.ts';
import type { Errand } from '../navigators/navigator.ts';
import { checkWaypointsAcross, planAcross } from '../regional/planAcross.ts';
import { assemblePlan } from './assemblePlan.ts';
import type { Passage } from './passage.ts';
import type { Pipeline } from './Pipeline.ts';
import type { Scene } from './scene.ts';
import type { Job } from './Stage.ts';
import { poseAfterStay } from './stays.ts';
import { timedPlan } from './timedPlan.ts';
import { namingTheStart, placeWaypoints } from './waypoints.ts';

export interface ExplainedPlan {
  plan: Plan;
  decisions: ExplainedDecision[];
}

/** Visits the goals in order. The route is the chain of the navigator's own decisions. */
export async function planMission(
  pipeline: Pipeline,
  job: Job,
  scene: Scene,
  mission: Trip & Partial<Pick<Mission, 'navigator'>>,
): Promise<ExplainedPlan> {
  const method = METHODS[mission.navigator ?? 'tiered'];
  const waypoints = placeWaypoints(scene, mission);
  const { region } = scene;
  if (region) await checkWaypointsAcross(job, scene, region, mission);
  const passages: Passage[] = [];
  const onDraft: Job['onDraft'] =
    job.onDraft && ((line) => job.onDraft?.([...passages.map(({ decision }) => decision.from), ...line]));
  let from = waypoints.start;
  for (const [goalIndex, goal] of waypoints.goals.entries()) {
    // A live speed cap is in the scene's pace already.
    const errand: Errand = {
      scene,
      goalIndex,
      goal,
      fields: () => pipeline.fields(job, scene, goal, waypoints.goals.length),
      speedMps: CRUISE_SPEED_MPS,
      seed: 0,
    };
    const planned = region
      ? planAcross({ job, pipeline, scene, region, goalIndex, goal, onDraft }, method, errand, from)
      : timedPlan(job, method, errand, from);
    const onward = await planned.catch((error: unknown) => {
      throw namingTheStart(error, mission);
    });
    passages.push(...onward);
    const last = onward.at(-1);
    from = poseAfterStay(last ? poseAfterDecision(last.decision) : from, goal);
  }
  return {
    plan: { ...assemblePlan(scene, waypoints, passages), timingsMs: job.timingsMs },
    decisions: passages.map(({ decision }) => decision),
  };
}
