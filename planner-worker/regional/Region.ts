import { HEADING_DX, HEADING_STEP_RAD } from '#app/geometry/angles.ts';
import type { MapPoint } from '#app/geometry/frames.ts';
import type { Tuning } from '#app/mission/mission.ts';
import type { GridShape } from '#app/terrain/heightGrid.ts';
import type { Relief } from '../dem/Relief.ts';
import { neighbourOffsets } from '../fields/edgeCosts.ts';
import type { Network, TieredFields } from '../fields/tieredFields.ts';
import type { Errand } from '../navigators/navigator.ts';
import type { SceneSettings } from '../planning/Pipeline.ts';
import type { Scene } from '../planning/scene.ts';
import type { Job } from '../planning/Stage.ts';
import { doubtfulCells, hopefulNetwork } from './doubts.ts';
import type { SlopeResponse } from './SlopeResponse.ts';
import { cutSurfaces, type Windows } from './Windows.ts';

/** Between its cells the ground may be this many times steeper than an overview shows. */
const SLOPE_ALLOWANCE = 1.15;
/** Ground whose slope changes by more than this in a metre is no plane to the robot. */
const MOST_BEND_PER_M = 0.35;

/** A part of a region on the planning grid. It lies in the region's own map frame. */
export interface Closeup {
  scene: Scene;
  fieldsTo(goal: MapPoint): Promise<TieredFields>;
}

export function errandWithin(closeup: Closeup, goal: MapPoint): Pick<Errand, 'scene' | 'goal' | 'fields'> {
  return { scene: closeup.scene, goal, fields: () => closeup.fieldsTo(goal) };
}

/** What the scene of an overview needs besides, to be planned across. */
export class Region {
  readonly relief: Relief;
  /** The overview's own network is the best guess. This one has every edge that may exist, and is searched. */
  readonly hopeful: Network;
  readonly hasDoubts: boolean;
  private readonly doubts: Uint8Array;
  private readonly around: number[];

  constructor(
    private readonly overview: Scene,
    private readonly windows: Windows,
    private readonly settings: SceneSettings,
    private readonly response: SlopeResponse,
  ) {
    this.relief = windows.relief;
    this.doubts = doubtfulCells(overview, this.relief, settings.zones);
    this.hasDoubts = this.doubts.includes(1);
    this.hopeful = this.hasDoubts ? hopefulNetwork(overview, this.doubts) : overview.network;
    this.around = [0, ...neighbourOffsets(overview.terrain.width)];
  }

  /**
   * Whether a walk through a cell along a heading is sure to be open and of low risk, so that a closer look would tell
   * nothing. Without a heading it must be so along all of them.
   */
  isPlain(cell: number, heading?: number): boolean {
    if (heading === undefined) return HEADING_DX.every((_, each) => this.isPlain(cell, each));
    const { terrain, ground, tuning } = this.overview;
    const { width, cellM, heightsM } = terrain;
    if (this.around.some((offset) => ground.closed[cell + offset] !== 0 || this.doubts[cell + offset] !== 0))
      return false;
    const [easts, norths] = [1, width].map((step) =>
      [heightsM[cell] - heightsM[cell - step], heightsM[cell + step] - heightsM[cell]].map(
        (riseM) => riseM / cellM,
      ),
    );
    if (Math.hypot(easts[1] - easts[0], norths[1] - norths[0]) > MOST_BEND_PER_M * cellM) return false;
    const [cos, sin] = [Math.cos, Math.sin].map((part) => SLOPE_ALLOWANCE * part(heading * HEADING_STEP_RAD));
    return easts.every((east) =>
      norths.every((north) =>
        this.response.isLowRisk(east * cos + north * sin, north * cos - east * sin, tuning),
      ),
    );
  }

  async closeup(job: Job, shape: GridShape, tuning: Tuning): Promise<Closeup> {
    const window = await this.windows.get(shape);
    const { terrain, pipeline } = window;
    const { surfaces: whole } = this.overview;
    if (window.surfaces?.whole !== whole)
      window.surfaces = whole && { whole, part: cutSurfaces(whole, shape) };
    const scene = await pipeline.scene(job, terrain, {
      ...this.settings,
      surfaces: window.surfaces?.part,
      tuning,
    });
    return { scene, fieldsTo: (goal) => pipeline.fields(job, scene, goal, 1) };
  }
}
