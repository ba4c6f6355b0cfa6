import { distanceM } from '#app/geometry/frames.ts';
import {
  ARRIVAL_RADIUS_M,
  COMMAND_PERIOD_S,
  LOCAL_GOAL_LIMIT_S,
  trackTarget,
} from '#app/robot/referenceTracker.ts';
import type { RobotState } from '#app/robot/robot.ts';
import type { Simulation } from '#simulator/simulation.ts';
import { bumpyHillTrials, COURSES, courseTrial, type CourseName, type Trial } from './courses.ts';

const STARTS_PER_LEVEL = 8;
const ARRIVALS_TO_PASS = 7;
const HILL_GOALS = 128;

export type Limits = Record<CourseName, number>;

export interface HillsResult {
  goals: number;
  arrived: number;
  fell: number;
  /** The share of arrivals with a non-foot contact. */
  contactRate: number;
}

export type TrialEnd = RobotState & { arrived: boolean };

/** Walks each trial under the reference tracker, as many at once as the simulation has robots. */
export async function walkTrials(
  simulation: Simulation,
  trials: readonly Trial[],
  gravityMps2?: number,
): Promise<TrialEnd[]> {
  const ends = new Array<TrialEnd>(trials.length);
  const walking = new Map<number, number>();
  let next = 0;
  while (next < trials.length || walking.size > 0) {
    simulation.robots.forEach((robot, slot) => {
      const index = walking.get(slot) ?? next;
      if (index === trials.length) return;
      if (index === next) {
        robot.place({ ...trials[index], gravityMps2 });
        walking.set(slot, next++);
      }
      const state = robot.state();
      const arrived = !state.fault && distanceM(state.pose, trials[index].goal) <= ARRIVAL_RADIUS_M;
      robot.command(trackTarget(state.pose, trials[index].goal));
      if (arrived || state.fault || state.timeS >= LOCAL_GOAL_LIMIT_S) {
        ends[index] = { ...state, arrived };
        walking.delete(slot);
        robot.park();
      }
    });
    await simulation.advance(COMMAND_PERIOD_S);
  }
  return ends;
}

/** The hardest level up to which every level is passed, or 0. */
async function measureLimit(simulation: Simulation, name: CourseName, gravityMps2?: number): Promise<number> {
  let limit = 0;
  for (const [index, level] of COURSES[name].levels.entries()) {
    const trials = Array.from({ length: STARTS_PER_LEVEL }, (_, start) =>
      courseTrial(COURSES[name], level, index * STARTS_PER_LEVEL + start),
    );
    const ends = await walkTrials(simulation, trials, gravityMps2);
    if (ends.filter(({ arrived }) => arrived).length < ARRIVALS_TO_PASS) break;
    limit = level;
  }
  return limit;
}

export async function measureLimits(simulation: Simulation, gravityMps2?: number): Promise<Limits> {
  const limits: Partial<Limits> = {};
  for (const name of Object.keys(COURSES) as CourseName[])
    limits[name] = await measureLimit(simulation, name, gravityMps2);
  return limits as Limits;
}

export async function measureHills(simulation: Simulation, gravityMps2?: number): Promise<HillsResult> {
  const ends = await walkTrials(simulation, bumpyHillTrials(HILL_GOALS, 0), gravityMps2);
  const arrivals = ends.filter(({ arrived }) => arrived);
  return {
    goals: ends.length,
    arrived: arrivals.length,
    fell: ends.filter(({ fault }) => fault).length,
    contactRate:
      arrivals.filter(({ nonFootContact }) => nonFootContact).length / Math.max(arrivals.length, 1),
  };
}
