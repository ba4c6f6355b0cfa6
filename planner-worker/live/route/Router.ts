import type { DriveSettings } from '#app/drive/calls.ts';
import type { LiveRoute } from '#app/drive/preflight.ts';
import { distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { Mission } from '#app/mission/mission.ts';
import { waysHomeJ } from '#app/planner/endurance.ts';
import { RefusalError } from '#app/refusal.ts';
import type { Surfaces } from '#app/terrain/surfaces.ts';
import { returnEnergyJ, THRIFTIEST } from '../../battery/energyFields.ts';
import { closedCode, type ClosedMask } from '../../ground/closedMask.ts';
import { someClosedUnder, walkSweep } from '../../ground/footprint.ts';
import { stridesOf } from '../../ground/strides.ts';
import { closeZones } from '../../ground/zones.ts';
import type { Pack } from '../../packs/pack.ts';
import type { Pipeline } from '../../planning/Pipeline.ts';
import type { SeenGround } from '../ground/SeenGround.ts';
import { Approvals } from './Approvals.ts';
import { liveSpeedMps } from './livePack.ts';
import { liveScene, marginFor, type LiveScene } from './liveScene.ts';
import type { Itinerary } from './itinerary.ts';
import { planOnward } from './planOnward.ts';

const UNKNOWN = closedCode('unknown');
const SAME_HOME_M = 0.5;

/** A mission as it is to be driven. */
export interface Orders {
  mission: Mission;
  settings: DriveSettings;
  /** As `livePack` makes it. */
  pack: Pack;
  /** The mission's, as they were when it was prepared. */
  surfaces?: Surfaces;
}

export interface Way extends LiveRoute {
  scene: LiveScene;
  /** From each point of the route, unless the robot is not to come back from it. */
  waysHomeJ?: number[];
}

/** Knows where the robot may go under one set of orders, and finds its way there. */
export class Router {
  readonly approvals: Approvals;
  /** The ground that is closed, by the DEM, the zones and what has been seen. */
  readonly closed: ClosedMask;
  /** That, and unresolved ground that nobody has looked at. */
  readonly forbidden: ClosedMask;
  /** Where a short battery has raised it above the mission's own. */
  raisedLambda: number | undefined;
  private wayHome: { home: MapPoint; returnJ: Float32Array } | undefined;
  private readonly zoned: Uint8Array;
  private scene: LiveScene | undefined;

  constructor(
    readonly pipeline: Pipeline,
    readonly orders: Orders,
    readonly seen: SeenGround,
  ) {
    const open = (): ClosedMask => ({ ...seen.mask, closed: new Uint8Array(seen.mask.closed.length) });
    this.approvals = new Approvals(seen.mask);
    this.zoned = closeZones(open(), seen.dem.frame, orders.mission.zones).closed;
    [this.closed, this.forbidden] = [open(), open()];
    this.takeStock();
  }

  /** Call it after anything has been seen or approved. */
  takeStock(): void {
    const { zoned, seen, closed, forbidden } = this;
    const vouched = this.approvals.cells.unresolved;
    for (let cell = 0; cell < zoned.length; cell++) {
      const code = Math.max(zoned[cell], seen.mask.closed[cell]);
      closed.closed[cell] = code;
      forbidden.closed[cell] = code || (seen.unresolved[cell] > vouched[cell] ? UNKNOWN : 0);
    }
  }

  /** Whether a new scene would differ from the one in use. */
  isOutdated(uncertaintyM: number): boolean {
    return this.seen.hasNews || marginFor(uncertaintyM) > (this.scene?.marginM ?? 0);
  }

  /** Whether the robot has seen something on a leg that the scene does not know of. If so, the next one will. */
  isBlocked({ surface, survey, tuning }: LiveScene, from: MapPoint, to: MapPoint): boolean {
    const { mask, failure } = this.seen;
    const isNewlyClosed = (column: number, row: number): boolean =>
      column >= 0 && column < mask.width && surface.closed[row * mask.width + column] === 0;
    const isRiskier = (edge: number): boolean =>
      [tuning.highFailure, tuning.prohibitedFailure].some(
        (threshold) => failure[edge] > threshold && survey.priors.failure[edge] <= threshold,
      );
    const isBlocked =
      someClosedUnder(mask, walkSweep(from, to), isNewlyClosed) ||
      stridesOf(mask, from, to).edges.some(isRiskier);
    this.seen.hasNews ||= isBlocked;
    return isBlocked;
  }

  /**
   * Tries approved ground first: with the margin for its uncertainty and then without, since the robot may be surer by
   * the time that it gets there. Only then does it try all that the mission admits.
   */
  async findWay(itinerary: Itinerary, from: Pose, uncertaintyM: number, hasSight: boolean): Promise<Way> {
    const { pipeline, approvals, orders } = this;
    // The way back is the one that the return field promised.
    const thrift = itinerary.isReturning
      ? THRIFTIEST
      : { lambda: this.raisedLambda ?? orders.mission.tuning.lambda };
    const wayIn = async (given: LiveScene): Promise<Way> => {
      const scene = { ...given, tuning: { ...given.tuning, ...thrift } };
      const plan = await planOnward(pipeline, scene, orders.mission, itinerary, from);
      return { scene, plan, stretches: approvals.stretchesOf(scene, plan, hasSight) };
    };
    for (const marginM of new Set([marginFor(uncertaintyM), 0])) {
      try {
        return await wayIn(approvals.confine(await this.sceneWith(marginM)));
      } catch (error) {
        if (!(error instanceof RefusalError)) throw error;
      }
    }
    return wayIn(await this.sceneWith(0));
  }

  /** With charge to spare, a field that was solved before the latest obstacle was seen will do, and spares a replan the wait. */
  async waysHomeJ({ plan, scene }: Way, home: MapPoint, isAmple: boolean): Promise<number[]> {
    if (!this.wayHome || !isAmple || distanceM(this.wayHome.home, home) > SAME_HOME_M)
      this.wayHome = { home, returnJ: await returnEnergyJ({ timingsMs: {} }, this.scene ?? scene, home) };
    return waysHomeJ(plan.route, scene.terrain, this.wayHome.returnJ);
  }

  private async sceneWith(marginM: number): Promise<LiveScene> {
    const { seen, orders } = this;
    if (seen.hasNews || this.scene?.marginM !== marginM) {
      const speedMps = liveSpeedMps(orders.settings.caps);
      this.scene = await liveScene(seen, orders.pack, orders.mission, marginM, speedMps, orders.surfaces);
    }
    return this.scene;
  }
}
