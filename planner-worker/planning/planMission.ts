import type { Mission } from '#app/mission/mission.ts';
import type { ExplainedDecision, Plan } from '#app/planner/plan.ts';
import { assemblePlan } from './assemblePlan.ts';
import { chainDecisions, poseAfterDecision } from './chainDecisions.ts';
import type { Pipeline } from './Pipeline.ts';
import type { Scene } from './scene.ts';
import { timed, type Job } from './Stage.ts';
import { placeWaypoints } from './waypoints.ts';

export interface ExplainedPlan {
  plan: Plan;
  decisions: ExplainedDecision[];
}

/** Visits the goals in order. The route is the chain of the navigator's own decisions. */
export async function planMission(
  pipeline: Pipeline,
  job: Job,
  scene: Scene,
  mission: Pick<Mission, 'start' | 'goals'>,
): Promise<ExplainedPlan> {
  const waypoints = placeWaypoints(scene, mission);
  const decisions: ExplainedDecision[] = [];
  for (const [goalIndex, goal] of waypoints.goals.entries()) {
    const fields = await pipeline.fields(job, scene, goal, waypoints.goals.length);
    const last = decisions.at(-1);
    const from = last ? poseAfterDecision(last) : waypoints.start;
    decisions.push(
      ...(await timed(job, 'decisions', () => chainDecisions(scene, { goalIndex, goal, fields }, from))),
    );
  }
  return { plan: { ...assemblePlan(scene, waypoints, decisions), timingsMs: job.timingsMs }, decisions };
}
