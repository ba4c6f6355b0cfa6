import type { PlanExport } from '#app/exchange/exports.ts';
import type { Mission } from '#app/mission/mission.ts';
import type { PlannerCalls } from '#app/planner/calls.ts';
import { enduranceOf } from '#app/planner/endurance.ts';
import type { Frontier } from '#app/planner/plan.ts';
import { RefusalError } from '#app/refusal.ts';
import { routeWaysHomeJ } from '../battery/energyFields.ts';
import { saveExport } from '../exchange/saveExport.ts';
import type { Pipeline } from '../planning/Pipeline.ts';
import { riskLayer } from '../planning/riskLayer.ts';
import type { Job } from '../planning/Stage.ts';
import type { Planned } from '../rehearsal/rehearse.ts';
import { answering } from './answering.ts';
import { computeLayer } from './computeLayer.ts';

/** The planner's own stages, so that an export holds what the screen shows and computes none of it again. */
interface Sources {
  pipeline: Pipeline;
  planned: (job: Job, mission: Mission) => Promise<Planned>;
  frontierOf: (job: Job, mission: Mission) => Promise<Frontier>;
}

/** The readers and writers are loaded on first use: they bring XML, YAML and projection tables. */
export function exchangeCalls(
  { pipeline, planned, frontierOf }: Sources,
  onStage: (label: string) => void,
): Pick<PlannerCalls, 'importPlaces' | 'exportPlan' | 'exportLayer'> {
  async function planText(job: Job, given: Mission, request: PlanExport): Promise<string> {
    const { mission, scene, plan } = await planned(job, given);
    const journey = { mission, terrain: scene.terrain, plan };
    if (request.format !== 'briefing')
      return (await import('../exchange/write/routeText.ts')).routeText(journey, request);

    const homeJ = await routeWaysHomeJ(job, scene, mission.battery, plan.route);
    // A navigator may find a way where the grid has none. Its briefing is still wanted.
    const frontier = await frontierOf(job, given).catch((error: unknown) => {
      if (error instanceof RefusalError) return error.refusal;
      throw error;
    });
    return (await import('../exchange/briefing/briefingHtml.ts')).briefingHtml({
      ...journey,
      pack: scene.pack.card,
      classes: riskLayer(scene, 'worst'),
      endurance: enduranceOf(plan.route, mission.battery, homeJ),
      homeJ,
      frontier,
      rehearsed: request.rehearsed,
      madeAt: new Date(),
    });
  }

  return {
    importPlaces: answering('importPlaces', onStage, async (job, source, path, outlineKind) => {
      const { importPlaces } = await import('../exchange/importPlaces.ts');
      return importPlaces(await pipeline.terrain(job, source), path, outlineKind ?? undefined);
    }),
    exportPlan: answering(
      'exportPlan',
      onStage,
      (job, mission, request, path, mode) =>
        saveExport({ path, mode, format: request.format }, mission, () => planText(job, mission, request)),
      (_mission, _request, path) => path,
    ),
    exportLayer: answering(
      'exportLayer',
      onStage,
      (job, mission, request, path, mode) =>
        saveExport({ path, mode, format: 'geotiff' }, mission, async () => {
          const { layerGeoTiff } = await import('../exchange/write/layerGeoTiff.ts');
          const { geoKeysOf } = await import('../exchange/write/geoKeys.ts');
          const layer = await computeLayer(
            pipeline,
            job,
            mission,
            request,
            async () => (await planned(job, mission)).plan,
          );
          const terrain = await pipeline.terrain(job, mission.terrain);
          return layerGeoTiff(layer, terrain, await geoKeysOf(mission.terrain, terrain));
        }),
      (_mission, _request, path) => path,
    ),
  };
}
