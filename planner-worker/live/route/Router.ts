import type { DriveSettings } from '#app/drive/calls.ts';
import type { LiveRoute, Stretch } from '#app/drive/preflight.ts';
import { distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { Mission, Tuning } from '#app/mission/mission.ts';
import { waysHomeJ } from '#app/planner/endurance.ts';
import type { RoutePoint } from '#app/planner/plan.ts';
import { RefusalError } from '#app/refusal.ts';
import type { GridShape } from '#app/terrain/heightGrid.ts';
import type { Surfaces } from '#app/terrain/surfaces.ts';
import { returnEnergyJ, THRIFTIEST } from '../../battery/energyFields.ts';
import { closedCode, type ClosedMask } from '../../ground/closedMask.ts';
import { someClosedUnder, walkSweep } from '../../ground/footprint.ts';
import { stridesOf } from '../../ground/strides.ts';
import { closeZones } from '../../ground/zones.ts';
import type { Pack } from '../../packs/pack.ts';
import type { Pipeline } from '../../planning/Pipeline.ts';
import { cutSurfaces, holds, shapeAround } from '../../regional/Windows.ts';
import type { SeenGround } from '../ground/SeenGround.ts';
import type { Site } from '../Site.ts';
import { Approvals } from './Approvals.ts';
import { liveSpeedMps } from './livePack.ts';
import { liveScene, marginFor, type LiveScene } from './liveScene.ts';
import type { Itinerary } from './itinerary.ts';
import { planOnward } from './planOnward.ts';
import { LIVE_MARGIN_M, Trek } from './Trek.ts';

const UNKNOWN = closedCode('unknown');
/** Nearer than this to a window's rim, a robot would take that for the edge of the map. */
const LEAST_ROOM_M = 2;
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
  /** On a large map the scene is a window, which leads towards one goal: to `aim`, or without one to the goal itself. */
  window?: { goalIndex: number; aim?: RoutePoint };
}

/** All that the router keeps for the cells that the site holds. */
interface Layers {
  seen: SeenGround;
  approvals: Approvals;
  zoned: Uint8Array;
  closed: ClosedMask;
  forbidden: ClosedMask;
}

/** Knows where the robot may go under one set of orders, and finds its way there. */
export class Router {
  /** Where a short battery has raised it above the mission's own. */
  raisedLambda: number | undefined;
  private layers: Layers;
  private readonly trek: Trek | undefined;
  private wayHome: { home: MapPoint; returnJ: Float32Array } | undefined;
  private scene: LiveScene | undefined;

  constructor(
    readonly pipeline: Pipeline,
    readonly orders: Orders,
    private readonly site: Site,
  ) {
    this.trek = site.relief && new Trek(pipeline, orders, site.relief);
    this.layers = this.layersOn(site.seen);
    this.takeStock();
  }

  get seen(): SeenGround {
    return this.layers.seen;
  }

  get approvals(): Approvals {
    return this.layers.approvals;
  }

  /** The ground that is closed, by the DEM, the zones and what has been seen. */
  get closed(): ClosedMask {
    return this.layers.closed;
  }

  /** That, and unresolved ground that nobody has looked at. */
  get forbidden(): ClosedMask {
    return this.layers.forbidden;
  }

  approve(stretch: Stretch): void {
    this.approvals.approve(stretch);
    this.trek?.approvals.approve(stretch);
    this.takeStock();
  }

  /** Call it after anything has been seen or approved. */
  takeStock(): void {
    const { zoned, seen, closed, forbidden } = this.layers;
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

  async findWay(itinerary: Itinerary, from: Pose, uncertaintyM: number, hasSight: boolean): Promise<Way> {
    const { trek, orders } = this;
    // The way back is the one that the return field promised.
    const thrift = itinerary.isReturning
      ? THRIFTIEST
      : { lambda: this.raisedLambda ?? orders.mission.tuning.lambda };
    const search = (goals: Itinerary): Promise<Way> =>
      this.search(goals, from, uncertaintyM, hasSight, thrift);
    if (!trek) return search(itinerary);
    return trek.findWay(
      itinerary,
      from,
      { ...orders.mission.tuning, ...thrift },
      hasSight,
      async (shape, goals) => {
        await this.hold(shape);
        return search(goals);
      },
    );
  }

  /** On a large map, makes sure that the site holds the ground around a robot that was placed or walked elsewhere. */
  async attend(robot: MapPoint): Promise<void> {
    const { trek, seen } = this;
    if (trek && !holds(seen.dem, shapeAround(trek.relief, [robot], LEAST_ROOM_M)))
      await this.hold(shapeAround(trek.relief, [robot], LIVE_MARGIN_M));
  }

  /** With charge to spare, a field that was solved before the latest obstacle was seen will do, and spares a replan the wait. */
  async waysHomeJ(way: Way, home: MapPoint, isAmple: boolean): Promise<number[] | undefined> {
    const { plan, scene } = way;
    if (this.trek) return this.trek.waysHomeJ(way, home);
    if (!this.wayHome || !isAmple || distanceM(this.wayHome.home, home) > SAME_HOME_M)
      this.wayHome = { home, returnJ: await returnEnergyJ({ timingsMs: {} }, this.scene ?? scene, home) };
    return waysHomeJ(plan.route, scene.terrain, this.wayHome.returnJ);
  }

  private layersOn(seen: SeenGround, before?: Approvals): Layers {
    const open = (): ClosedMask => ({ ...seen.mask, closed: new Uint8Array(seen.mask.closed.length) });
    return {
      seen,
      approvals: before?.on(seen.mask) ?? new Approvals(seen.mask),
      zoned: closeZones(open(), seen.dem.frame, this.orders.mission.zones).closed,
      closed: open(),
      forbidden: open(),
    };
  }

  private async hold(shape: GridShape): Promise<void> {
    const { site } = this;
    await site.hold(shape);
    if (site.seen === this.seen) return;
    [this.layers, this.scene] = [this.layersOn(site.seen, this.approvals), undefined];
    this.takeStock();
  }

  /**
   * Tries approved ground first: with the margin for its uncertainty and then without, since the robot may be surer by
   * the time that it gets there. Only then does it try all that the mission admits.
   */
  private async search(
    itinerary: Itinerary,
    from: Pose,
    uncertaintyM: number,
    hasSight: boolean,
    thrift: Partial<Tuning>,
  ): Promise<Way> {
    const { pipeline, approvals, orders } = this;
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

  private async sceneWith(marginM: number): Promise<LiveScene> {
    const { seen, orders } = this;
    if (seen.hasNews || this.scene?.marginM !== marginM) {
      const surfaces =
        this.trek && orders.surfaces ? cutSurfaces(orders.surfaces, seen.dem) : orders.surfaces;
      const speedMps = liveSpeedMps(orders.settings.caps);
      this.scene = await liveScene(seen, orders.pack, orders.mission, marginM, speedMps, surfaces);
    }
    return this.scene;
  }
}
