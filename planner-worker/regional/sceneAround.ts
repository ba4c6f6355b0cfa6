import type { MapPoint } from '#app/geometry/frames.ts';
import { LOCAL_GOAL_REACH_M } from '#app/robot/referenceTracker.ts';
import type { Scene } from '../planning/scene.ts';
import type { Job } from '../planning/Stage.ts';
import { APRON_M } from './Reach.ts';
import { shapeAround } from './Windows.ts';

/** Points in one such square share a window. */
const SQUARE_M = 12;

/** A scene on the planning grid that holds every leg from a point: the map's own, or a window of a large map. */
export async function sceneAround(job: Job, scene: Scene, { xM, yM }: MapPoint): Promise<Scene> {
  const { region, tuning } = scene;
  if (!region) return scene;
  const centre = { xM: SQUARE_M * Math.round(xM / SQUARE_M), yM: SQUARE_M * Math.round(yM / SQUARE_M) };
  const shape = shapeAround(region.relief, [centre], SQUARE_M / 2 + LOCAL_GOAL_REACH_M + APRON_M);
  return (await region.closeup(job, shape, tuning)).scene;
}
