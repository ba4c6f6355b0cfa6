import type { DriveArguments, KnownPose } from '#app/drive/calls.ts';
import type { Placement, Sighting } from '#app/drive/status.ts';
import { toRad } from '#app/geometry/angles.ts';
import { demToMap, type DemPoint, type MapPoint } from '#app/geometry/frames.ts';
import type { OdometryHeightMap, Telemetry } from '#app/link/telemetry.ts';
import type { HardLimits } from '#app/planner/packCard.ts';
import { RefusalError } from '#app/refusal.ts';
import { LEGS } from '#app/robot/go2Body.ts';
import type { RobotState } from '#app/robot/robot.ts';
import { cellAt, heightAt, shapeOf, type GridShape } from '#app/terrain/heightGrid.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { reliefOf, type Relief } from '../dem/Relief.ts';
import type { ClosedMask } from '../ground/closedMask.ts';
import { bodyClearanceM } from '../ground/footprint.ts';
import { cutTerrain, holds, shapeAround } from '../regional/Windows.ts';
import { SeenGround } from './ground/SeenGround.ts';
import { Localiser, type Fix } from './placing/Localiser.ts';
import { fixFromMarks, type Mark } from './placing/twoPoints.ts';

const MOST_CLEARANCE_M = 5;
/** Without a height map for this long, the robot counts as blind. */
const SIGHT_LIFE_S = 5;
/** How a robot is drawn that does not tell. */
const STANCE = { heightM: 0.32, jointsRad: LEGS.flatMap(() => [0, 0.8, -1.5]) };

/** One terrain, where the robot is on it, and what it has seen there. */
export class Site {
  seen: SeenGround;
  localiser: Localiser | undefined;
  private firstMark: Mark | undefined;
  private odometryEpoch: number | undefined;
  private lastMap: OdometryHeightMap | undefined;
  private sawS = -Infinity;

  private constructor(
    /** The whole map, which may be an overview. */
    readonly map: Terrain,
    /** The planning cells that are held: all of them, or a window. */
    private dem: Terrain,
    private limits: HardLimits,
  ) {
    this.seen = new SeenGround(dem, limits);
  }

  static async open(map: Terrain, limits: HardLimits): Promise<Site> {
    const relief = reliefOf(map);
    // No robot is placed yet, so any window will do.
    return new Site(
      map,
      relief ? await cutTerrain(relief, shapeAround(relief, [{ xM: 0, yM: 0 }], 1)) : map,
      limits,
    );
  }

  get relief(): Relief | undefined {
    return reliefOf(this.map);
  }

  /** Moves a large map's window. What was seen outside the new one is forgotten. */
  async hold(shape: GridShape): Promise<void> {
    const { relief } = this;
    if (!relief || (holds(this.dem, shape) && holds(shape, this.dem))) return;
    this.dem = await cutTerrain(relief, shape);
    this.seen = this.seen.on(this.dem);
    if (this.localiser) this.localiser.dem = this.dem;
  }

  get hasFirstPoint(): boolean {
    return this.firstMark !== undefined;
  }

  useLimits(limits: HardLimits): void {
    if (limits.stepM === this.limits.stepM && limits.slopeDeg === this.limits.slopeDeg) return;
    this.limits = limits;
    this.seen = new SeenGround(this.dem, limits);
  }

  place({ headingDeg, withinM, withinDeg, ...point }: KnownPose, telemetry: Telemetry): void {
    const pose = { ...this.onMap(point), yawRad: toRad(headingDeg) };
    this.anchor({ pose, withinM, withinRad: toRad(withinDeg) }, telemetry);
  }

  mark(telemetry: Telemetry, ...[which, known]: DriveArguments<'markKnownPoint'>): void {
    this.follow(telemetry);
    const mark = { point: this.onMap(known), withinM: known.withinM, odometry: telemetry.pose };
    if (which === 'first') this.firstMark = mark;
    else if (this.firstMark) this.anchor(fixFromMarks(this.firstMark, mark), telemetry);
    else throw new RefusalError('invalid-input', 'Mark the first point, then walk the robot to the second.');
  }

  /** A link that has been restarted counts its epochs anew, so a new connection is never taken on trust. */
  distrustOdometry(): void {
    this.odometryEpoch = undefined;
  }

  /** Whatever was measured in an odometry frame that has gone is dropped. */
  follow(telemetry: Telemetry): void {
    if (telemetry.odometryEpoch !== this.odometryEpoch) this.firstMark = this.localiser = undefined;
    this.odometryEpoch = telemetry.odometryEpoch;
    this.localiser?.follow(telemetry);
  }

  /** Corrects the pose first, and then the ground. Nothing, if the map is old or of no use. */
  see(map: OdometryHeightMap, telemetry: Telemetry): Sighting | undefined {
    const { localiser, seen } = this;
    const isNew = map !== this.lastMap && Math.abs(telemetry.timeS - map.timeS) < SIGHT_LIFE_S;
    if (!isNew || !localiser || map.odometryEpoch !== this.odometryEpoch) return undefined;
    this.lastMap = map;
    const verticalOffsetM = localiser.see(map);
    if (verticalOffsetM === undefined) return undefined;
    this.sawS = map.timeS;
    const pose = localiser.onMap(telemetry.pose);
    const newlySeen = seen.absorb(map, { pose, odometryOrigin: localiser.origin, verticalOffsetM });
    return { grid: shapeOf(seen.dem), newlySeen, obstacles: seen.obstacles() };
  }

  placement(telemetry: Telemetry, closed: ClosedMask): Placement | null {
    const { localiser } = this;
    if (!localiser) return null;
    const pose = localiser.onMap(telemetry.pose);
    return {
      pose,
      odometryOrigin: localiser.origin,
      uncertaintyM: localiser.uncertaintyM,
      headingUncertaintyRad: localiser.headingUncertaintyRad,
      clearanceM: bodyClearanceM(closed, pose, MOST_CLEARANCE_M),
      match: telemetry.timeS - this.sawS > SIGHT_LIFE_S ? 'blind' : localiser.match,
    };
  }

  /** The robot on the map. A run gives it its time and energy. */
  robotState(telemetry: Telemetry, { timeS, energyJ } = { timeS: 0, energyJ: 0 }): RobotState | undefined {
    const { localiser } = this;
    if (!localiser) return undefined;
    const { pitchRad, rollRad, velocity } = telemetry;
    const pose = localiser.onMap(telemetry.pose);
    const zM =
      localiser.verticalOffsetM === undefined
        ? (heightAt(this.dem, pose.xM, pose.yM) || 0) + STANCE.heightM
        : telemetry.zM + localiser.verticalOffsetM;
    const jointsRad = telemetry.jointsRad ?? STANCE.jointsRad;
    return { timeS, pose, zM, pitchRad, rollRad, velocity, jointsRad, energyJ, nonFootContact: false };
  }

  private onMap(point: DemPoint): MapPoint {
    const placed = demToMap(this.dem.frame, point);
    if (cellAt(this.map, placed.xM, placed.yM) >= 0) return placed;
    throw new RefusalError(
      'off-map',
      `${point.x},${point.y} is off the map. Give the DEM's own coordinates.`,
    );
  }

  private anchor(fix: Fix, telemetry: Telemetry): void {
    this.odometryEpoch = telemetry.odometryEpoch;
    this.sawS = -Infinity;
    this.localiser = new Localiser(this.dem, telemetry, fix);
    this.firstMark = this.lastMap = undefined;
    this.seen.forget();
  }
}
