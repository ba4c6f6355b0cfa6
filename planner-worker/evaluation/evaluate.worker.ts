import { BASELINES } from '#app/mission/mission.ts';
import { RefusalError, toRefusal } from '#app/refusal.ts';
import { loadController, type Controller } from '#simulator/controller/controller.ts';
import { serveJobs } from '#simulator/node/workerPool.ts';
import { missionCourse } from '../executive/missionCourse.ts';
import { loadPack } from '../packs/loadPack.ts';
import { Pipeline } from '../planning/Pipeline.ts';
import { walkEpisodes } from '../rehearsal/walkEpisodes.ts';
import { ablate, type Parts } from './ablations.ts';
import type { EvaluatedRun, EvaluationJob } from './evaluate.ts';
import { stageTask } from './tasks.ts';

// A thread serves one evaluation, so its jobs share their controller, and tasks on one DEM share its costs.
const pipeline = new Pipeline();
let controller: Controller | undefined;
let parts: Parts | undefined;

serveJobs(async ({ task, seeds, entrant }: EvaluationJob): Promise<EvaluatedRun[]> => {
  const { navigator, ablation } = entrant;
  const { pack, tuning, ...swapped } = (parts ??= ablate(
    await loadPack(entrant.pack),
    entrant.tuning,
    ablation,
  ));
  controller ??= await loadController(entrant.controller);
  const staged = await stageTask(pipeline, task, { pack, tuning, zones: [] }).catch((error: unknown) => {
    const { reason, message } = toRefusal(error);
    throw new RefusalError(reason, `In ${task.id}: ${message}`);
  });
  const { scene } = staged;
  if (scene.region && BASELINES.some((baseline) => baseline === navigator))
    throw new RefusalError(
      'map-too-large',
      `In ${task.id}: a baseline walks maps of up to a hectare. Crop the DEM.`,
    );
  const episodes = seeds.map((seed) => ({
    placement: { ...staged.worldOf(seed), gravityMps2: scene.pack.card.gravityMps2 },
    course: missionCourse(pipeline, scene, {
      navigator,
      goals: staged.goalsOf(seed),
      deadlineS: task.limitS,
      seed,
      controller,
      ...swapped,
    }),
  }));
  const runs = await walkEpisodes(controller, episodes);
  return runs.map((run, index) => ({ task: task.id, seed: seeds[index], ...run }));
});
