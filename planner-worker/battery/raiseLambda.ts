import { stopsOf, type Mission } from '#app/mission/mission.ts';
import { lastWayHomeJ, raisedLambda, usableJ } from '#app/planner/endurance.ts';
import type { Pipeline } from '../planning/Pipeline.ts';
import { planMission } from '../planning/planMission.ts';
import type { Scene } from '../planning/scene.ts';
import { Stage, type Job } from '../planning/Stage.ts';
import { routeWaysHomeJ } from './energyFields.ts';

const needs = new WeakMap<Pipeline, Stage<number>>();

/** Of the route at the mission's own λ, and of the way home. */
async function neededJ(pipeline: Pipeline, job: Job, scene: Scene, mission: Mission): Promise<number> {
  const { energyJ, route } = (await planMission(pipeline, job, scene, mission)).plan;
  return energyJ + lastWayHomeJ(await routeWaysHomeJ(job, scene, mission.battery, route));
}

/** The mission with the λ that its battery calls for, if it asks for that. All that plans or walks it takes this one. */
export async function withRaisedLambda(pipeline: Pipeline, job: Job, mission: Mission): Promise<Mission> {
  const { battery, navigator, start, goals, tuning } = mission;
  if (!battery.raisesLambda || !start || goals.length === 0) return mission;
  const stage = needs.get(pipeline) ?? new Stage('margin', 'Weighing the battery');
  needs.set(pipeline, stage);
  const scene = await pipeline.missionScene(job, mission);
  const key = pipeline.key(
    [scene.network.admission],
    navigator,
    start,
    stopsOf(mission),
    tuning,
    battery.isOneWay,
  );
  // Other requests may come to wait for it, so this one's cancellation must not end it.
  const needJ = await stage.get(job, key, () => neededJ(pipeline, { timingsMs: {} }, scene, mission));
  return {
    ...mission,
    battery: { ...battery, raisesLambda: false },
    tuning: { ...tuning, lambda: raisedLambda(tuning.lambda, needJ, usableJ(battery)) },
  };
}
