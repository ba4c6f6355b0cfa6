import type { BirpcReturn } from 'birpc';
import { z } from 'zod';
import { connectCalls, type Channel } from '../host/link.ts';
import type { Refusal } from '../refusal.ts';
import { linkSettingsSchema } from './settings.ts';
import {
  DRIVERS,
  OPERATOR_STOP_CAUSES,
  PLANNER_STOP_CAUSES,
  POSTURES,
  type LinkStatus,
  type OdometryHeightMap,
  type Telemetry,
} from './telemetry.ts';

/** A velocity from the planner or the keyboard holds this long. Send one every 0.1 s. */
export const COMMAND_LIFE_S = 0.3;
/** The robot stops when the operator's side has sent no heartbeat for this long. */
export const HEARTBEAT_LIFE_S = 1;
export const MAX_ROUTE_POINTS = 10_000;

const velocity = z.object({ forwardMps: z.number(), leftMps: z.number(), yawRateRadps: z.number() });
const point = z.object({ xM: z.number(), yM: z.number() });

/** The arguments of each call from the operator's side: the page, or `footfall drive`. */
export const operatorCallSchemas = {
  status: z.tuple([]),
  /** Answers once the robot's state arrives. From then on the link reconnects by itself, and never resumes. */
  connect: z.tuple([linkSettingsSchema]),
  /** Stops the robot first. */
  disconnect: z.tuple([]),
  /** Send one for each `telemetry` event, not from a timer: a browser slows the timers of a hidden page. */
  heartbeat: z.tuple([]),
  /** A zero Move and StopMove, whatever the state. It also ends a change of posture at its present step. */
  stop: z.tuple([z.enum(OPERATOR_STOP_CAUSES)]),
  /** Starts or resumes: the only way to clear a stop. The robot stands until that driver's first command. */
  arm: z.tuple([z.enum(DRIVERS)]),
  /** Hold to move, once armed for "teleop". When these cease the robot stands, and stays armed. */
  teleop: z.tuple([velocity]),
  /** Stops any drive, and answers once the robot's state confirms the posture. */
  posture: z.tuple([z.enum(POSTURES)]),
  /** The motors go limp and the body falls. The argument is there so that no slip can send it. */
  damp: z.tuple([z.literal('let the robot fall')]),
};

/** The arguments of each call from the planner. None can clear a stop, and positions are in the odometry frame. */
export const missionCallSchemas = {
  status: z.tuple([]),
  /**
   * Ignored unless armed for "mission". After the first, a gap of `COMMAND_LIFE_S` is a stop. With `goalAlone` it
   * only says that the planner lives and whether to go on: a standstill cancels the goal until the next velocity.
   */
  command: z.tuple([velocity]),
  /** Stands still and stays armed, with no commands due until the next one: call it before a long computation. */
  hold: z.tuple([]),
  /** The committed local goal, which is published. With `goalAlone` the robot walks to it, until a stop forgets it. */
  localGoal: z.tuple([point.extend({ yawRad: z.number() })]),
  route: z.tuple([z.array(point).max(MAX_ROUTE_POINTS)]),
  stop: z.tuple([z.enum(PLANNER_STOP_CAUSES), z.string().max(1000)]),
};

/** Every call resolves, and none rejects. The value is the link's status after the call. */
export type LinkAnswer = { status: 'ok'; value: LinkStatus } | Refusal;

type CallsOf<Schemas extends Record<string, z.ZodTuple>> = {
  [Name in keyof Schemas]: (...args: z.input<Schemas[Name]>) => Promise<LinkAnswer>;
};
export type OperatorCalls = CallsOf<typeof operatorCallSchemas>;
export type MissionCalls = CallsOf<typeof missionCallSchemas>;

/** What the link tells the operator's side unasked. */
export interface OperatorEvents {
  /** On every change. */
  status(status: LinkStatus): void;
  /** At 20 Hz, from the first pose until `disconnect`. */
  telemetry(telemetry: Telemetry): void;
}

/** What the link tells the planner unasked. */
export interface MissionEvents extends OperatorEvents {
  /** About once a second. */
  heightMap(map: OdometryHeightMap): void;
}

/** The operator's end of a channel whose other end is given to `serveLink`. */
export function connectAsOperator(
  channel: Channel,
  events: OperatorEvents,
): BirpcReturn<OperatorCalls, object> {
  return connectCalls<OperatorCalls>(events, channel);
}

/** The planner's end of the other one. */
export function connectAsPlanner(channel: Channel, events: MissionEvents): BirpcReturn<MissionCalls, object> {
  return connectCalls<MissionCalls>(events, channel);
}
