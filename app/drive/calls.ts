import { z } from 'zod';
import { linkSettingsSchema } from '../link/settings.ts';
import { missionSchema } from '../mission/mission.ts';
import type { RunFrame } from '../mission/run.ts';
import type { RunEvent } from '../mission/runLog.ts';
import type { Answer } from '../planner/calls.ts';
import type { ExplainedDecision } from '../planner/plan.ts';
import { pathSchema } from '../validate.ts';
import type { LiveRoute } from './preflight.ts';
import type { DriveStatus, Sighting } from './status.ts';

export const driveSettingsSchema = z.strictObject({
  /** The caps that the link was given. */
  caps: linkSettingsSchema.shape.caps,
  /** Without one, each run gets a new file in the folder of logs. */
  logPath: pathSchema.optional(),
});
export type DriveSettings = z.output<typeof driveSettingsSchema>;

/** In the DEM's own coordinates, as a mission's waypoints are. */
const knownPoint = z.strictObject({
  x: z.number(),
  y: z.number(),
  /** How far from it the robot may really stand. */
  withinM: z.number().min(0.01).max(5).default(0.1),
});

const knownPose = knownPoint.extend({
  headingDeg: z.number(),
  withinDeg: z.number().min(0.1).max(45).default(2),
});
export type KnownPose = z.output<typeof knownPose>;

/**
 * The planner's calls for a live mission. They share the channel of `PlannerCalls`, but unlike those they keep
 * state: after the planner restarts, prepare and place again.
 *
 * None of them can set a robot moving by itself, and none is needed to stop one. `connect`, `heartbeat`, `posture`,
 * `teleop`, `arm` and `stop` go to the link, from the operator's side (`OperatorCalls`); the planner learns of them
 * from the link. So a pause is the link's `stop('paused')`, and a start or a resume is `go` in operate.ts.
 */
export const driveCallSchemas = {
  /**
   * Takes the mission to drive, and from then on keeps the route and the checks up to date. During a run it applies
   * an edit: the robot stands, approvals lapse, the checks are repeated, and goals already visited stay visited.
   */
  prepareDrive: z.tuple([missionSchema, driveSettingsSchema.prefault({})]),
  /** Says where the robot stands now; a second time, it re-anchors. Refused while it drives, as is the next. */
  placeRobot: z.tuple([knownPose]),
  /** Mark the "first", walk the robot at least 2 m by hand, and mark the "second": that gives the heading. */
  markKnownPoint: z.tuple([z.enum(['first', 'second']), knownPoint]),
  /** By the id of a `Stretch`. */
  approveStretch: z.tuple([z.int()]),
  /** Starts or resumes, once the link is armed for "mission". A refusal names the failed checks, and disarms. */
  startDrive: z.tuple([]),
  /** These two change the route as an edit does. A paused robot stays paused. */
  skipGoal: z.tuple([]),
  returnToStart: z.tuple([]),
  /** Stops the robot, ends the run and closes its log. */
  endDrive: z.tuple([]),
  /**
   * Starts an emulated Go2 on a thread of its own, at the mission's start, in place of any before. Then `connect`
   * the link to it, ask for the posture "stand", and `placeRobot` at the mission's start.
   */
  startEmulator: z.tuple([missionSchema]),
  stopEmulator: z.tuple([]),
};

export type DriveCallName = keyof typeof driveCallSchemas;
export type DriveArguments<Name extends DriveCallName> = z.output<(typeof driveCallSchemas)[Name]>;

/** Most calls answer with the status that they leave, once the route has been worked out anew. */
export type DriveResult<Name extends DriveCallName> = Name extends 'startEmulator'
  ? { url: string }
  : Name extends 'stopEmulator'
    ? null
    : DriveStatus;

export type DriveCalls = {
  [Name in DriveCallName]: (
    ...args: z.input<(typeof driveCallSchemas)[Name]>
  ) => Promise<Answer<DriveResult<Name>>>;
};

/** What the planner tells the page unasked, from `prepareDrive` on. */
export interface DriveEvents {
  /** On every change of phase, and about four times a second while the robot's state arrives. */
  driveStatus(status: DriveStatus): void;
  /** Whenever the route or an approval changes. Null when there is none: the check "route" says why. */
  driveRoute(route: LiveRoute | null): void;
  /** At 20 Hz while the robot is placed, in every phase. Time and energy count from the start, and are 0 before. */
  driveFrame(frame: RunFrame): void;
  /** Comes before the first frame whose `decisionIndex` names it. Each run counts from 0. */
  driveDecision(index: number, decision: ExplainedDecision): void;
  /** After a height map that changed something. Null: forget it all, since the robot has been placed anew. */
  driveSighting(sighting: Sighting | null): void;
  /** One line of the event list. An "alarm" should be heard. */
  driveEvent(event: RunEvent): void;
}
