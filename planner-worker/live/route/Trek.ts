import type { Stretch } from '#app/drive/preflight.ts';
import { distanceM, mapToDem, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { Tuning } from '#app/mission/mission.ts';
import type { Plan } from '#app/planner/plan.ts';
import { RefusalError } from '#app/refusal.ts';
import type { GridShape } from '#app/terrain/heightGrid.ts';
import { routeWaysHomeJ } from '../../battery/energyFields.ts';
import type { Relief } from '../../dem/Relief.ts';
import type { Pipeline } from '../../planning/Pipeline.ts';
import type { Scene } from '../../planning/scene.ts';
import { shapeAround } from '../../regional/Windows.ts';
import { Approvals } from './Approvals.ts';
import type { Itinerary } from './itinerary.ts';
import { joinPlans, joinStretches } from './joinPlans.ts';
import { planOnward } from './planOnward.ts';
import type { Orders, Way } from './Router.ts';
import { indexAlong } from './totals.ts';

/** How far along the route a window's way leads: the first of these that the robot can reach. */
const AIMS_M = [20, 23, 17];
/** A window has this much room around the route, for going round what the robot sees. */
export const LIVE_MARGIN_M = 7;
/** A window is kept until the robot has come this far along it. */
const KEPT_FOR_M = 12;
/** A robot that is further than this from its route gets a new one. */
const STRAYED_M = 4;

/** Finds the way within a window, to the last goal of an itinerary. */
type WindowSearch = (shape: GridShape, itinerary: Itinerary) => Promise<Way>;

/** A live mission across a large map. Its route is planned once, and walked window by window. */
export class Trek {
  readonly approvals: Approvals;
  private long: { key: string; scene: Scene; plan: Plan } | undefined;
  /** Where on the route the present window began. */
  private begun: { goalIndex: number; index: number } | undefined;

  constructor(
    private readonly pipeline: Pipeline,
    private readonly orders: Orders,
    readonly relief: Relief,
  ) {
    this.approvals = new Approvals(relief.overview);
  }

  /** The window's own way as far as it goes, and the route from there on. */
  async findWay(
    itinerary: Itinerary,
    from: Pose,
    tuning: Tuning,
    hasSight: boolean,
    search: WindowSearch,
  ): Promise<Way> {
    const { scene, plan } = await this.routeFrom(itinerary, from, tuning);
    const { route, departures } = plan;
    const { goals, goalIndex } = itinerary;
    const here = indexAlong(plan, goalIndex, from);
    const aheadM =
      this.begun?.goalIndex === goalIndex
        ? route[here].distanceM - route[this.begun.index].distanceM
        : Infinity;
    if (!this.begun || aheadM < -1 || aheadM > KEPT_FOR_M) this.begun = { goalIndex, index: here };
    const { index: first } = this.begun;
    const ends = AIMS_M.map((aimM) => {
      const beyond = route.findIndex(({ distanceM: alongM }) => alongM > route[first].distanceM + aimM);
      return beyond < 0 ? departures[goalIndex] : Math.min(beyond, departures[goalIndex]);
    });
    const shape = shapeAround(this.relief, route.slice(first, Math.max(...ends) + 1), LIVE_MARGIN_M);

    let refusal: unknown;
    for (const end of ends.includes(departures[goalIndex]) ? [departures[goalIndex]] : ends) {
      const aim = end === departures[goalIndex] ? undefined : route[end];
      const goal = aim ? { ...mapToDem(scene.terrain.frame, aim), name: '' } : goals[goalIndex];
      const endsAtStart = itinerary.endsAtStart && goalIndex === goals.length - 1;
      const waitedS = aim ? undefined : itinerary.waitedS;
      try {
        const near = await search(shape, {
          ...itinerary,
          goals: [...goals.slice(0, goalIndex), goal],
          endsAtStart,
          waitedS,
        });
        const joined = joinPlans(near.plan, plan, end);
        const beyond = { ...joined, route: joined.route.slice(near.plan.route.length - 1) };
        const stretches: Stretch[] = [
          ...near.stretches,
          ...this.approvals.stretchesOf(scene, beyond, hasSight),
        ];
        return {
          scene: near.scene,
          plan: joined,
          stretches: joinStretches(stretches),
          window: { goalIndex, aim: aim && beyond.route[0] },
        };
      } catch (error) {
        if (!aim || !(error instanceof RefusalError)) throw error;
        refusal ??= new RefusalError(
          error.refusal.reason,
          `There is no way on within ${LIVE_MARGIN_M} m of the route. Draw a keep-out zone over what is in the way and apply it, or walk the robot clear by hand.`,
        );
      }
    }
    throw refusal;
  }

  /** From each point of a way that `findWay` gave. */
  waysHomeJ({ plan }: Way, home: MapPoint): Promise<number[] | undefined> {
    const { long, orders } = this;
    return long
      ? routeWaysHomeJ({ timingsMs: {} }, long.scene, orders.mission.battery, plan.route, {
          home,
          proof: long.plan,
        })
      : Promise.resolve(undefined);
  }

  private async routeFrom(
    itinerary: Itinerary,
    from: Pose,
    tuning: Tuning,
  ): Promise<{ scene: Scene; plan: Plan }> {
    const { pipeline, orders, long } = this;
    const key = JSON.stringify([itinerary.goals, tuning]);
    const nearest = long?.plan.route[indexAlong(long.plan, itinerary.goalIndex, from)];
    const isBoundThere =
      nearest && long.plan.decisions.at(nearest.decisionIndex)?.goalIndex === itinerary.goalIndex;
    if (long?.key === key && isBoundThere && distanceM(nearest, from) < STRAYED_M) return long;

    const { mission, pack, surfaces } = orders;
    const settings = { pack, surfaces, zones: mission.zones, tuning };
    const scene = await pipeline.scene({ timingsMs: {} }, this.relief.overview, settings);
    // It only guides the windows, in which the mission's own navigator decides.
    const plan = await planOnward(pipeline, scene, { ...mission, navigator: 'tiered' }, itinerary, from);
    this.begun = undefined;
    this.long = { key, scene, plan };
    return this.long;
  }
}
