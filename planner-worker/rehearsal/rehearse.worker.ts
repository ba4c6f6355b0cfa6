import type { Mission } from '#app/mission/mission.ts';
import type { Run, SeededRun } from '#app/mission/run.ts';
import { loadController, type Controller } from '#simulator/controller/controller.ts';
import { serveJobs } from '#simulator/node/workerPool.ts';
import { missionCourse } from '../executive/missionCourse.ts';
import { Pipeline } from '../planning/Pipeline.ts';
import { placeWaypoints } from '../planning/waypoints.ts';
import { walkedTerrain } from '../regional/walkedTerrain.ts';
import { surveyedWorld } from './surveyErrors.ts';
import { filmEpisode, walkEpisodes } from './walkEpisodes.ts';

export interface RehearsalJob {
  mission: Mission;
  controller: string;
  deadlineS: number;
  seeds: number[];
  /** Asks for the frames of a single seed. */
  isFilmed: boolean;
}

// A thread serves one request, so its jobs share their map and their controller.
const pipeline = new Pipeline();
let controller: Controller | undefined;

serveJobs(async (job: RehearsalJob): Promise<Run | SeededRun[]> => {
  const { mission, deadlineS, seeds } = job;
  controller ??= await loadController(job.controller);
  const scene = await pipeline.missionScene({ timingsMs: {} }, mission);
  const { start, goals } = placeWaypoints(scene, mission);
  const world = await walkedTerrain(scene.terrain, start);
  const episodes = seeds.map((seed) => ({
    placement: {
      ...surveyedWorld(world, start, seed, scene.surfaces),
      gravityMps2: scene.pack.card.gravityMps2,
      payloadKg: mission.payloadKg,
    },
    course: missionCourse(pipeline, scene, {
      navigator: mission.navigator,
      goals,
      deadlineS,
      seed,
      controller,
    }),
  }));
  if (job.isFilmed) return filmEpisode(controller, episodes[0]);
  return (await walkEpisodes(controller, episodes)).map((run, index) => ({ ...run, seed: seeds[index] }));
});
