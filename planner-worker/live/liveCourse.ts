import { distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { SPEED_FLOOR, type SpeedCaps } from '#app/link/settings.ts';
import { moveBy, RESPONSE_LAG_S } from '#app/robot/motion.ts';
import { ARRIVAL_RADIUS_M } from '#app/robot/referenceTracker.ts';
import { STANDSTILL, type RobotState, type Velocity } from '#app/robot/robot.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { withFloor, withinCaps } from '#robot-link/core/shapeCommand.ts';
import type { Bounds } from '../executive/guard.ts';
import { missionCourse, timeLimitS } from '../executive/missionCourse.ts';
import type { Course } from '../executive/MissionExecutive.ts';
import type { Navigator, Steering } from '../navigators/navigator.ts';
import { placeStop } from '../planning/waypoints.ts';
import { liveSpeedMps } from './route/livePack.ts';
import type { LiveScene } from './route/liveScene.ts';
import type { Itinerary } from './route/itinerary.ts';
import type { Router, Way } from './route/Router.ts';
import { indexAlong } from './route/totals.ts';

/** A Go2's delay and lag, and the age of its pose, as one time constant. */
const LIVE_LAG_S = 0.5;
/** The next window takes over this far from a window's aim, which is no place that the robot need visit. */
const NEAR_AIM_M = 2;

/** What a live course needs of whoever drives it. */
export interface Reins {
  uncertaintyM(): number;
  /** Keeps the robot standing, with no commands due, during work that may take long. */
  standing<Value>(work: () => Promise<Value>): Promise<Value>;
  /** The robot was given a standstill: the navigator's local goal is not approved, or the way's window ends. */
  onHalt(why: 'unapproved' | 'end-of-window'): void;
}

/** Navigators are tuned for a quicker robot, so they are shown where this one will be by the time it responds. */
function foreseen({ pose, velocity }: RobotState): Pose {
  const aheadS = LIVE_LAG_S - RESPONSE_LAG_S;
  return moveBy(
    pose,
    aheadS * velocity.forwardMps,
    aheadS * velocity.leftMps,
    aheadS * velocity.yawRateRadps,
  );
}

function cautious(
  velocity: Velocity,
  { caution, terrain }: LiveScene,
  pose: Pose,
  caps: SpeedCaps,
): Velocity {
  const forwardMps = liveSpeedMps(caps) / (caution[cellAt(terrain, pose.xM, pose.yM)] || 1);
  return withinCaps(velocity, { ...caps, forwardMps: Math.max(SPEED_FLOOR, forwardMps) });
}

/** Along the route, since its aim may lie just behind a wall. */
function isNearAim({ plan, window }: Way, robot: MapPoint): boolean {
  if (!window?.aim) return false;
  return window.aim.distanceM - plan.route[indexAlong(plan, window.goalIndex, robot)].distanceM < NEAR_AIM_M;
}

/** The course of a real robot along one way, from `nowS` on its clock. */
export function liveCourse(
  router: Router,
  way: Way,
  { goals }: Itinerary,
  nowS: number,
  reins: Reins,
): Course {
  const { scene, window } = way;
  const stops = goals.map((goal) => placeStop(scene.terrain, goal));
  const { approvals, seen, orders } = router;
  const { caps } = orders.settings;
  const course = missionCourse(router.pipeline, scene, {
    navigator: orders.mission.navigator,
    goals: window?.aim ? stops.with(window.goalIndex, window.aim) : stops,
    deadlineS: nowS + timeLimitS(way.plan),
    seed: 0,
    isOnTheWay: window?.aim !== undefined,
    seen: router.closed,
    speedMps: liveSpeedMps(caps),
  });

  const bounds: Bounds = {
    ground: router.forbidden,
    speedLimits: scene.speedLimits,
    lagS: LIVE_LAG_S,
    asSent: (command) => withFloor(withinCaps(command, caps)),
    isApproved(edge) {
      const { highFailure, prohibitedFailure } = scene.tuning;
      const most = approvals.cells['high-risk'][edge >> 3] ? prohibitedFailure : highFailure;
      return Math.max(scene.survey.priors.failure[edge], seen.failure[edge]) <= most;
    },
  };

  const endOfWindow = (): Steering => {
    reins.onHalt('end-of-window');
    return { velocity: STANDSTILL };
  };

  const reined = (navigator: Navigator, goal: MapPoint): Navigator => ({
    reconsider: () => navigator.reconsider(),
    async steer(state) {
      if (isNearAim(way, state.pose)) return endOfWindow();
      const ahead = foreseen(state);
      // Only the executive says that a goal is reached, and a navigator that is there already has nothing to choose.
      const pose = distanceM(ahead, goal) > ARRIVAL_RADIUS_M ? ahead : state.pose;
      const steering = await navigator.steer({ ...state, pose });
      if (!steering) return undefined;
      if (!steering.decision || approvals.allowsLeg(scene, steering.decision)) {
        return { ...steering, velocity: cautious(steering.velocity, scene, pose, caps) };
      }
      navigator.reconsider();
      reins.onHalt('unapproved');
      return { velocity: STANDSTILL };
    },
  });

  return {
    ...course,
    goals: stops,
    bounds: () => ({ ...bounds, uncertaintyM: reins.uncertaintyM() }),
    navigatorTo: async (goalIndex) =>
      window && goalIndex !== window.goalIndex
        ? { reconsider: () => undefined, steer: () => Promise.resolve(endOfWindow()) }
        : reined(await reins.standing(() => course.navigatorTo(goalIndex)), course.goals[goalIndex]),
  };
}
