import { z } from 'zod';
import type { MapPoint } from '../geometry/frames.ts';
import type { ExplainedDecision, RouteTotals } from '../planner/plan.ts';
import type { RobotState, Velocity } from '../robot/robot.ts';
import { pathSchema } from '../validate.ts';

/** How a run ends, as in the tiered-risk paper. */
export const OUTCOMES = [
  'arrived',
  'body-contact',
  'posture',
  'stuck',
  'timeout',
  'no-valid-candidate',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/**
 * "guarded": the guard cut the navigator's command. "recovering": backing away after making no headway. "turning" and
 * "waiting" are at a goal.
 */
export const ACTIVITY_MODES = ['walking', 'guarded', 'recovering', 'turning', 'waiting', 'ended'] as const;

/** What the mission executive is doing. */
export interface Activity {
  /** As sent to the robot, after the guard. */
  command: Velocity;
  goalIndex: number;
  /** The decision in force, as an index into the run's own; -1 before the first. */
  decisionIndex: number;
  mode: (typeof ACTIVITY_MODES)[number];
}

/** One instant of a run, whether simulated, live or replayed. */
export interface RunFrame extends Activity {
  robot: RobotState;
}

export interface RunSummary extends RouteTotals {
  outcome: Outcome;
  nonFootContact: boolean;
  /** Where the robot was when the run ended. */
  end: MapPoint;
}

export interface Run extends RunSummary {
  /** By rising time. They go on a little past the outcome, while the robot comes to rest. */
  frames: RunFrame[];
  decisions: ExplainedDecision[];
}

export const MAX_REHEARSALS = 1000;
export const MAX_SEED = 2 ** 31 - 1;

export const rehearsalSchema = z.strictObject({
  /** "blind", "perceptive", or a controller's folder. */
  controller: pathSchema,
  /** 0 walks the DEM as it is. Every other seed adds its own roughness, height noise and registration error. */
  seed: z.int().min(0).max(MAX_SEED),
});
export type Rehearsal = z.output<typeof rehearsalSchema>;

/** Rehearsing with the same seed gives this run again, with its frames. */
export interface SeededRun extends RunSummary {
  seed: number;
}

/** The mission, walked at the λ of one point of its frontier. */
export interface FrontierRun extends RunSummary {
  lambda: number;
}
