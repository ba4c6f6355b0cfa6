import { demToMap } from '#app/geometry/frames.ts';
import { stopsOf, type Mission } from '#app/mission/mission.ts';
import type { Layer, LayerRequest } from '#app/planner/calls.ts';
import type { Plan } from '#app/planner/plan.ts';
import { RefusalError } from '#app/refusal.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { returnEnergyJ, roundTripJ } from '../battery/energyFields.ts';
import { withRaisedLambda } from '../battery/raiseLambda.ts';
import { routeTimesS } from '../fields/tracePath.ts';
import { slopeLayerDeg } from '../ground/surface.ts';
import type { Pipeline } from '../planning/Pipeline.ts';
import { riskLayer } from '../planning/riskLayer.ts';
import { checkpoint, type Job } from '../planning/Stage.ts';
import { onField, withProvedPasses } from '../regional/overviewWays.ts';

export async function computeLayer(
  pipeline: Pipeline,
  job: Job,
  mission: Mission,
  request: LayerRequest,
  plan: () => Promise<Plan>,
): Promise<Layer> {
  const rated = await pipeline.missionScene(job, mission);
  if (request.kind === 'slope') return { kind: 'slope', slopeDeg: slopeLayerDeg(rated.surface) };
  if (request.kind === 'risk') return { kind: 'risk', classes: riskLayer(rated, request.heading) };

  // A mission with no route still has its fields.
  const scene = await withProvedPasses(rated, plan).catch(() => rated);
  const { terrain, ground } = scene;
  if (request.kind !== 'route-time') {
    if (!mission.start) throw new RefusalError('invalid-input', 'The mission has no start to come home to.');
    const solve = request.kind === 'round-trip' ? roundTripJ : returnEnergyJ;
    return { kind: request.kind, energyJ: await solve(job, scene, demToMap(terrain.frame, mission.start)) };
  }

  const stops = stopsOf(mission);
  const placed = stops.at(request.goalIndex);
  if (!placed) throw new RefusalError('invalid-input', `The mission has no goal ${request.goalIndex + 1}.`);
  const goal = onField(scene, demToMap(terrain.frame, placed));
  const cell = cellAt(terrain, goal.xM, goal.yM);
  if (cell < 0 || (ground.closed[cell] !== 0 && !scene.region)) {
    return { kind: 'route-time', timeS: new Float32Array(ground.closed.length).fill(Infinity) };
  }
  // A mission with no route still has route times, at its own λ.
  const { tuning } = await withRaisedLambda(pipeline, job, mission).catch(() => mission);
  const fields = await pipeline.fields(job, { ...scene, tuning }, goal, stops.length);
  await checkpoint(job);
  return { kind: 'route-time', timeS: routeTimesS(fields[request.admission]) };
}
