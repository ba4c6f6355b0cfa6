import type { MapPoint } from '#app/geometry/frames.ts';
import type { Mission, TerrainSource } from '#app/mission/mission.ts';
import { MAX_SURFACE_FILES, type Stroke, type SurfaceLayer } from '#app/mission/surfaceLayers.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import type { Surfaces } from '#app/terrain/surfaces.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { demStamp } from '../dem/demFiles.ts';
import { loadTerrain } from '../dem/loadTerrain.ts';
import { reliefOf } from '../dem/Relief.ts';
import { admitEdges, type Admission } from '../fields/admission.ts';
import { computeEdgeCosts, type EdgeCosts } from '../fields/edgeCosts.ts';
import { solveTieredFields, type TieredFields } from '../fields/tieredFields.ts';
import { findLegalMoves, type Ground } from '../ground/legalMoves.ts';
import { slowZonesOf, speedLimitsOf } from '../ground/speedLimits.ts';
import { measureSurface, type Surface } from '../ground/surface.ts';
import { closeZones } from '../ground/zones.ts';
import { carrying } from '../packs/energy.ts';
import { loadPack } from '../packs/loadPack.ts';
import type { Pack, Survey } from '../packs/pack.ts';
import { Region } from '../regional/Region.ts';
import { SlopeResponse } from '../regional/SlopeResponse.ts';
import { surveyOverview } from '../regional/surveyOverview.ts';
import { Windows } from '../regional/Windows.ts';
import { laySurfaces, type Overlay } from '../surfaces/layering.ts';
import { loadOverlay } from '../surfaces/loadOverlay.ts';
import { slowedSurvey } from '../surfaces/slowedSurvey.ts';
import type { Scene } from './scene.ts';
import { Stage, type Job } from './Stage.ts';

const FIELD_BUDGET_BYTES = 600e6;
const FIELD_BYTES_PER_CELL = 3 * 8 * Float64Array.BYTES_PER_ELEMENT;

/** What a scene depends on, besides its terrain. */
export interface SceneSettings extends Pick<Mission, 'zones' | 'tuning'> {
  /** A name or a folder, or a pack that was put together in memory. */
  pack: string | Pack;
  payloadKg?: number;
  /** A mission's layers, or a posterior on the terrain's grid. */
  surfaces?: SurfaceLayer[] | Surfaces;
}

/**
 * terrain -> costs -> surfaces -> closed ground -> admission -> fields. Each stage is cached by what it depends on, so a
 * change recomputes only what follows from it.
 */
export class Pipeline {
  private readonly terrains = new Stage<Terrain>('terrain', 'Reading the terrain');
  private readonly surveys = new Stage<{ surface: Surface; firm: Survey }>('costs', 'Rating the ground');
  private readonly overlays = new Stage<Overlay>('surfaces', 'Reading the surfaces');
  private readonly posteriors = new Stage<Surfaces | undefined>('surfaces', 'Laying the surfaces');
  private readonly pricings = new Stage<Pick<Scene, 'survey' | 'speedLimits'> & { costs: EdgeCosts }>(
    'surfaces',
    'Pricing the surfaces',
  );
  private readonly grounds = new Stage<Ground>('ground', 'Fitting the footprint');
  private readonly admissions = new Stage<Admission>('admission', 'Sorting edges by risk');
  private readonly windows = new Stage<Windows>('terrain', 'Reading the terrain');
  private readonly regions = new Stage<Region>('admission', 'Sorting edges by risk');
  private readonly tieredFields = new Stage<TieredFields>('fields', 'Solving the fields');
  private readonly ids = new WeakMap<object, number>();
  private nextId = 0;

  /** A cache key. Earlier stages' results count by identity, and settings by value. */
  key(results: object[], ...settings: unknown[]): string {
    for (const result of results) if (!this.ids.has(result)) this.ids.set(result, this.nextId++);
    return JSON.stringify([results.map((result) => this.ids.get(result)), settings]);
  }

  /** A file that has changed on disk is read again. */
  async terrain(job: Job, source: TerrainSource): Promise<Terrain> {
    const stamp = source.kind === 'file' ? await demStamp(source.path) : undefined;
    return this.terrains.get(job, this.key([], source, stamp), () => loadTerrain(source), 2);
  }

  /** Each file is read once, however much is painted over it. */
  private async surfaces(job: Job, terrain: Terrain, layers: SurfaceLayer[]): Promise<Surfaces | undefined> {
    if (layers.length === 0) return undefined;
    const loaded: (Stroke | Overlay)[] = [];
    for (const layer of layers) {
      if (layer.kind === 'stroke') loaded.push(layer);
      else {
        const key = this.key([terrain], layer, await demStamp(layer.path));
        loaded.push(await this.overlays.get(job, key, () => loadOverlay(terrain, layer), MAX_SURFACE_FILES));
      }
    }
    const key = this.key([terrain, ...loaded.filter((layer) => layer instanceof Uint8Array)], layers);
    return this.posteriors.get(job, key, () => laySurfaces(terrain, loaded));
  }

  /** The ground alone, for what needs no pack. */
  async land(
    job: Job,
    source: TerrainSource,
    layers: SurfaceLayer[],
  ): Promise<Pick<Scene, 'terrain' | 'surfaces'>> {
    const terrain = await this.terrain(job, source);
    return { terrain, surfaces: await this.surfaces(job, terrain, layers) };
  }

  async scene(job: Job, terrain: Terrain, settings: SceneSettings): Promise<Scene> {
    const { pack: given, surfaces: laid, payloadKg = 0, zones, tuning } = settings;
    const surfaces = Array.isArray(laid) ? await this.surfaces(job, terrain, laid) : laid;
    const pack = typeof given === 'string' ? await loadPack(given) : given;
    const relief = reliefOf(terrain);
    const { surface, firm } = await this.surveys.get(job, this.key([terrain, pack]), async () => {
      if (relief) return surveyOverview(relief, pack);
      const measured = measureSurface(terrain, pack.card.hardLimits);
      return { surface: measured, firm: await pack.survey(terrain, measured) };
    });
    const energy = carrying(pack.energy, payloadKg);
    const { survey, costs, speedLimits } = await this.pricings.get(
      job,
      this.key(surfaces ? [firm, surfaces] : [firm], payloadKg, slowZonesOf(zones)),
      () => {
        const limits = speedLimitsOf(terrain, terrain.frame, zones);
        const slowed = slowedSurvey(firm, energy, { surfaces, speedLimits: limits });
        const edgeCosts = computeEdgeCosts(terrain, slowed.priors, energy, surfaces);
        return { survey: slowed, costs: edgeCosts, speedLimits: limits };
      },
    );
    const shapes = zones.map(({ kind, polygon }) => [kind, polygon]);
    const ground = await this.grounds.get(job, this.key([surface], shapes), () =>
      findLegalMoves(closeZones(surface, terrain.frame, zones)),
    );
    const thresholds = [tuning.highFailure, tuning.prohibitedFailure, tuning.contact];
    // The last stage before the fields: its result stands for the whole network in later keys.
    const admission = await this.admissions.get(job, this.key([ground, costs], thresholds), () =>
      admitEdges(ground.movable, survey.priors, tuning),
    );
    const scene = {
      terrain,
      pack: payloadKg === 0 ? pack : { ...pack, energy },
      surface,
      surfaces,
      speedLimits,
      survey,
      ground,
      network: { costs, admission, turnable: ground.turnable },
      tuning,
    };
    if (!relief) return scene;
    const windows = await this.windows.get(
      job,
      this.key([terrain]),
      () => new Windows(relief, () => new Pipeline()),
    );
    const region = await this.regions.get(job, this.key([admission, windows]), async () => {
      return new Region(scene, windows, { pack, payloadKg, zones, tuning }, await SlopeResponse.of(pack));
    });
    return { ...scene, region };
  }

  async missionScene(job: Job, mission: Mission): Promise<Scene> {
    return this.scene(job, await this.terrain(job, mission.terrain), mission);
  }

  /** Keeps the fields of up to `goalCount` goals, as far as memory allows. */
  fields(
    job: Job,
    { terrain, network, tuning }: Scene,
    goal: MapPoint,
    goalCount: number,
  ): Promise<TieredFields> {
    const goalCell = cellAt(terrain, goal.xM, goal.yM);
    const key = this.key([network.admission], goalCell, tuning.lambda, tuning.base, tuning.highRiskRule);
    const affordable = Math.floor(FIELD_BUDGET_BYTES / (FIELD_BYTES_PER_CELL * terrain.heightsM.length));
    const kept = Math.max(1, Math.min(goalCount, affordable));
    return this.tieredFields.get(job, key, () => solveTieredFields(network, tuning, goalCell), kept);
  }
}
