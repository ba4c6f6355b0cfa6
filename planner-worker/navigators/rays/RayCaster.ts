import type { MapPoint, Pose } from '#app/geometry/frames.ts';
import { traceRay, type RayPoint, type RayStop } from '#app/planner/fan.ts';
import type { RouteTotals } from '#app/planner/plan.ts';
import { ADMISSION_LEVELS, riskRank, type AdmissionLevel } from '#app/planner/risk.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { advanceMotion, type Motion } from '#app/robot/motion.ts';
import { ARRIVAL_RADIUS_M, COMMAND_PERIOD_S } from '#app/robot/referenceTracker.ts';
import type { Velocity } from '#app/robot/robot.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import type { ClosedMask } from '../../ground/closedMask.ts';
import {
  BODY_RADIUS_M,
  bodyClearanceM,
  isClear,
  PLANNING_MARGIN_M,
  standSweep,
} from '../../ground/footprint.ts';
import { ALL_HEADINGS, type Ground } from '../../ground/legalMoves.ts';
import { groundHeightM, stateOf, strideTo } from '../../planning/legs.ts';
import type { Scene } from '../../planning/scene.ts';

/** r_max, T and d_s of the energy paper, 4.5. */
export const RANGE_CAP_M = 5;
const HORIZON_S = 2.5;
const STOPPING_MARGIN_M = 0.3;
/** A robot that has strayed inside the planning margin has this far to get out of it again. */
const LEAVING_M = 0.5;
/** A ray that comes this near the goal ends there. It is inside the arrival radius, so that a near miss arrives too. */
const AT_GOAL_M = ARRIVAL_RADIUS_M - 0.1;

/** How far one ray gets, and what its usable part takes. */
export interface Cast {
  freeM: number;
  stop: RayStop;
  usableM: number;
  /** Of the usable part, whose `lengthM` is measured along the ground. */
  totals: RouteTotals;
  /** Those that it enters. */
  edges: number[];
  end: Pose;
  reachesGoal: boolean;
}

/** The footprint fits at any heading around a cell and its four neighbours, and so anywhere within it. */
function isRoomy({ turnable, width }: Ground, cell: number): boolean {
  const around = turnable[cell - 1] & turnable[cell + 1] & turnable[cell - width] & turnable[cell + width];
  return (turnable[cell] & around) === ALL_HEADINGS;
}

/** Whether a pose may be near what has been seen since the scene was made. It spares most poses the exact test. */
function nearNews(known: ClosedMask, seen: ClosedMask, from: MapPoint): (point: MapPoint) => boolean {
  const { width, height, cellM, firstColumn: west = 0, firstRow: south = 0 } = known;
  const bodyM = BODY_RADIUS_M + PLANNING_MARGIN_M + cellM;
  const span = (atM: number, first: number, cells: number): number[] => [
    Math.max(0, Math.floor((atM - RANGE_CAP_M - bodyM) / cellM) - first),
    Math.min(cells, Math.ceil((atM + RANGE_CAP_M + bodyM) / cellM) - first),
  ];
  const [firstColumn, endColumn] = span(from.xM, west, width);
  const [firstRow, endRow] = span(from.yM, south, height);
  let [westM, eastM, southM, northM] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let row = firstRow; row < endRow; row++) {
    for (let column = firstColumn; column < endColumn; column++) {
      if (seen.closed[row * width + column] === 0 || known.closed[row * width + column] !== 0) continue;
      const [xM, yM] = [(west + column) * cellM, (south + row) * cellM];
      [westM, eastM] = [Math.min(westM, xM), Math.max(eastM, xM)];
      [southM, northM] = [Math.min(southM, yM), Math.max(northM, yM)];
    }
  }
  return ({ xM, yM }) =>
    xM > westM - bodyM && xM < eastM + bodyM && yM > southM - bodyM && yM < northM + bodyM;
}

export interface Surroundings {
  scene: Scene;
  goal: MapPoint;
  /** The riskiest ground that a ray may cross. */
  level: AdmissionLevel;
  lagS: number;
  seen?: ClosedMask;
}

/** Casts the rays of one planning step: equations 1, 7 and 8 of the energy paper. */
export class RayCaster {
  private readonly leavingMarginM: number;
  private readonly mostRank: number;
  private readonly isNearNews: ((point: MapPoint) => boolean) | undefined;

  constructor(
    private readonly around: Surroundings,
    private readonly start: Motion,
  ) {
    const { scene, seen, level } = around;
    this.leavingMarginM = Math.max(bodyClearanceM(scene.ground, start.pose, PLANNING_MARGIN_M) - 0.01, 0.01);
    this.mostRank = ADMISSION_LEVELS.indexOf(level);
    this.isNearNews = seen && nearNews(scene.ground, seen, start.pose);
  }

  /** `speedShare` is the command's, as a share of the mission's speed. */
  cast(velocity: Velocity, speedShare: number): Cast {
    const { start, around } = this;
    const points = traceRay(start, velocity, around.lagS, RANGE_CAP_M);
    // Where the next command finds the robot lies between two samples, and may be another cell than either.
    const { xM, yM, yawRad } = advanceMotion(start, velocity, COMMAND_PERIOD_S, around.lagS).pose;
    let stop = this.obstacleAt({ xM, yM, yawRad, alongM: 0 });
    let freeM = 0;
    for (const point of points) {
      stop ??= this.obstacleAt(point);
      if (stop) break;
      freeM = point.alongM;
    }
    if (!stop) freeM = RANGE_CAP_M;
    const usableM = Math.min(speedShare * CRUISE_SPEED_MPS * HORIZON_S, freeM - STOPPING_MARGIN_M);
    return this.integrate(points, speedShare, usableM, { freeM, stop: stop ?? 'range' });
  }

  private obstacleAt(pose: RayPoint): RayStop | undefined {
    const { scene, seen } = this.around;
    const { terrain, ground, survey, tuning } = scene;
    const cell = cellAt(terrain, pose.xM, pose.yM);
    const marginM = pose.alongM < LEAVING_M ? this.leavingMarginM : PLANNING_MARGIN_M;
    if (cell < 0 || !(isRoomy(ground, cell) || isClear(ground, standSweep(pose, marginM)))) return 'closed';
    if (seen && this.isNearNews?.(pose) && !isClear(seen, standSweep(pose, marginM))) return 'seen';
    const edge = stateOf(terrain, pose);
    const rank = riskRank(survey.priors.failure[edge], survey.priors.contact[edge], tuning);
    return rank > this.mostRank ? 'unadmitted' : undefined;
  }

  private integrate(
    points: RayPoint[],
    speedShare: number,
    mostM: number,
    { freeM, stop }: Pick<Cast, 'freeM' | 'stop'>,
  ): Cast {
    const { scene, goal } = this.around;
    const { terrain, survey } = scene;
    const totals = { lengthM: 0, timeS: 0, energyJ: 0 };
    const edges: number[] = [];
    let end = this.start.pose;
    let zM = groundHeightM(terrain, end);
    let usableM = 0;
    let reachesGoal = false;
    for (const pose of points) {
      if (reachesGoal || pose.alongM > mostM + 1e-6) break;
      const runM = pose.alongM - usableM;
      const edge = stateOf(terrain, pose);
      const timeS = (runM * survey.priors.pace[edge]) / (speedShare * CRUISE_SPEED_MPS);
      const stride = strideTo(scene, pose, { edge, runM, fromZM: zM, timeS });
      totals.lengthM += stride.lengthM;
      totals.timeS += stride.timeS;
      totals.energyJ += stride.energyJ;
      edges.push(edge);
      usableM = pose.alongM;
      zM = stride.zM;
      end = pose;
      reachesGoal = (pose.xM - goal.xM) ** 2 + (pose.yM - goal.yM) ** 2 <= AT_GOAL_M ** 2;
    }
    return { freeM, stop, usableM, totals, edges, end, reachesGoal };
  }
}
