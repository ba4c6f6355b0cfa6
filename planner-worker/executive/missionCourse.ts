import type { MapPoint } from '#app/geometry/frames.ts';
import type { NavigatorName } from '#app/mission/mission.ts';
import type { RouteTotals } from '#app/planner/plan.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import type { Controller } from '#simulator/controller/controller.ts';
import { createNavigator } from '../navigators/createNavigator.ts';
import type { Errand, Navigator } from '../navigators/navigator.ts';
import type { Pipeline } from '../planning/Pipeline.ts';
import type { Scene } from '../planning/scene.ts';
import type { Stop } from '../planning/waypoints.ts';
import { errandWithin, type Closeup } from '../regional/Region.ts';
import { RegionalNavigator } from '../regional/RegionalNavigator.ts';
import type { Course } from './MissionExecutive.ts';

/** A run times out at this multiple of the planned time, and never sooner than the least. */
const TIME_LIMIT = { timesPlanned: 3, leastS: 60 };

export function timeLimitS(plan: RouteTotals): number {
  return Math.max(TIME_LIMIT.leastS, TIME_LIMIT.timesPlanned * plan.timeS);
}

export interface CourseSettings extends Pick<Errand, 'select' | 'priceRay' | 'seen' | 'isOnTheWay'> {
  navigator: NavigatorName;
  goals: readonly Stop[];
  deadlineS: number;
  seed: number;
  speedMps?: number;
  /** What walks, if it is simulated. The pack's residual policy steers only the controller that it was learned with. */
  controller?: Pick<Controller, 'sha256' | 'motion'>;
}

/** The course of a robot that knows exactly where it is, on a map that does not change. */
export function missionCourse(pipeline: Pipeline, scene: Scene, settings: CourseSettings): Course {
  const { navigator, goals, deadlineS, seed, speedMps = CRUISE_SPEED_MPS } = settings;
  const learnedWith = scene.pack.card.controller;
  const isOwnController = learnedWith !== undefined && learnedWith.sha256 === settings.controller?.sha256;
  const { region } = scene;
  const job = { timingsMs: {} };
  /** On a large map, the window that the robot is in. */
  let underfoot = scene;
  return {
    goals,
    speedMps,
    deadlineS,
    bounds: () => ({ ground: underfoot.ground, speedLimits: underfoot.speedLimits }),
    navigatorTo(goalIndex) {
      const navigatorIn = (within: Closeup, goal: MapPoint): Promise<Navigator> => {
        underfoot = within.scene;
        return createNavigator(navigator, {
          ...errandWithin(within, goal),
          goalIndex,
          isOnTheWay: goal !== goals[goalIndex] || settings.isOnTheWay,
          speedMps,
          seed,
          createTracker: isOwnController ? within.scene.survey.createTracker : undefined,
          select: settings.select,
          priceRay: settings.priceRay,
          seen: settings.seen,
          motion: settings.controller?.motion,
        });
      };
      const goal = goals[goalIndex];
      return region
        ? Promise.resolve(
            new RegionalNavigator({ job, pipeline, scene, region, goalIndex, goal }, navigatorIn),
          )
        : navigatorIn({ scene, fieldsTo: () => pipeline.fields(job, scene, goal, goals.length) }, goal);
    },
  };
}
