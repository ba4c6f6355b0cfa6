import type { Mission } from '#app/mission/mission.ts';
import { protectInputs } from '#planner-worker/exchange/saveExport.ts';
import type { Pipeline } from '#planner-worker/planning/Pipeline.ts';
import type { Scene } from '#planner-worker/planning/scene.ts';
import type { Job } from '#planner-worker/planning/Stage.ts';
import { routedMissionFrom, type MissionOptions } from './missionOptions.ts';

export interface MissionScene {
  /** With any raised λ, and as it was given. */
  mission: Mission;
  given: Mission;
  pipeline: Pipeline;
  job: Job;
  scene: Scene;
}

/** Takes a command line as far through the pipeline as every planning command goes. */
export async function loadMissionScene(
  source: string,
  options: MissionOptions & { out?: string },
): Promise<MissionScene> {
  const given = await routedMissionFrom(source, options);
  if (options.out !== undefined) await protectInputs(options.out, given, [source, ...(options.import ?? [])]);
  const { Pipeline } = await import('#planner-worker/planning/Pipeline.ts');
  const pipeline = new Pipeline();
  const job: Job = { timingsMs: {} };
  const { withRaisedLambda } = await import('#planner-worker/battery/raiseLambda.ts');
  const mission = await withRaisedLambda(pipeline, job, given);
  return { mission, given, pipeline, job, scene: await pipeline.missionScene(job, mission) };
}
