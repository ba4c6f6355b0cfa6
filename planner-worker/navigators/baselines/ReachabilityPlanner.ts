import { HEADING_COUNT, HEADING_STEP_RAD } from '#app/geometry/angles.ts';
import { pointAlong, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { Random } from '#app/random.ts';
import type { Scene } from '../../planning/scene.ts';
import { findFootholds, measureRelief, type Relief } from './footholds.ts';
import { connectionRadiusM, searchRoadmap } from './lazyRoadmap.ts';
import { createMotionCheck } from './motionCheck.ts';
import { isPoseValid } from './poseValidity.ts';
import { pathCostM, shortcutPath } from './shortcutPath.ts';

const MOST_SAMPLES = 120_000;
/** A goal beside closed ground is reached from a ring of points around it, inside the radius of arrival. */
const GOAL_RING_M = 0.2;

/** How much care one search takes. */
interface Caution {
  /** A foothold's score must be above this. */
  leastScore: number;
  /** Between the body and closed ground. */
  marginM: number;
  samplesPerM2: number;
}

export interface ReachabilitySettings {
  /** From the most careful to the boldest. */
  cautions: readonly Caution[];
  /** A careful path may cost this many times as much as the boldest one. */
  mostDetour: number;
}

interface Route {
  path: MapPoint[];
  costM: number;
}

/** Plans on geometry and closed ground alone: it never sees a pack's risk or a field. */
export class ReachabilityPlanner {
  private readonly relief: Relief;

  constructor(
    private readonly scene: Pick<Scene, 'terrain' | 'surface' | 'ground'>,
    private readonly settings: ReachabilitySettings,
    private readonly random: Random,
  ) {
    this.relief = measureRelief(scene.terrain, scene.surface);
  }

  /** The most careful path that is no great detour. Each call draws new samples. */
  plan(start: Pose, goal: MapPoint): MapPoint[] | undefined {
    const { cautions, mostDetour } = this.settings;
    const boldest = this.search(start, goal, cautions[cautions.length - 1]);
    if (!boldest) return undefined;
    for (const caution of cautions.slice(0, -1)) {
      const route = this.search(start, goal, caution);
      if (route && route.costM <= mostDetour * boldest.costM) return route.path;
    }
    return boldest.path;
  }

  private search(start: Pose, goal: MapPoint, caution: Caution): Route | undefined {
    const { relief, random } = this;
    const { leastScore, marginM, samplesPerM2 } = caution;
    const footholds = findFootholds(relief, leastScore);
    const isValid = (pose: Pose): boolean => isPoseValid(relief, footholds, pose);
    const check = createMotionCheck({ ground: this.scene.ground, marginM, isValid, ends: [start, goal] });

    const [eastM, northM] = [relief.width * relief.cellM, relief.height * relief.cellM];
    const samples = Math.min(MOST_SAMPLES, Math.ceil(samplesPerM2 * eastM * northM));
    const poses = Array.from({ length: samples }, () => ({
      xM: random.uniform(0, eastM),
      yM: random.uniform(0, northM),
      yawRad: random.uniform(0, 2 * Math.PI),
    }));
    const ring = Array.from({ length: HEADING_COUNT }, (_, heading) =>
      pointAlong(goal, heading * HEADING_STEP_RAD, GOAL_RING_M),
    );
    const roadmap = {
      vertices: [goal, ...ring, ...poses.filter(isValid)],
      radiusM: connectionRadiusM(samples, eastM * northM),
    };

    const found = searchRoadmap(roadmap, check, { start, goal, withinM: 1.01 * GOAL_RING_M });
    if (!found) return undefined;
    const path = shortcutPath(found, start.yawRad, check, random);
    return { path, costM: pathCostM(path, start.yawRad) };
  }
}
