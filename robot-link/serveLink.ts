import type { z } from 'zod';
import { connectCalls, type Channel } from '#app/host/link.ts';
import {
  missionCallSchemas,
  operatorCallSchemas,
  type LinkAnswer,
  type MissionEvents,
  type OperatorEvents,
} from '#app/link/calls.ts';
import type { OPERATOR_STOP_CAUSES } from '#app/link/telemetry.ts';
import { toRefusal } from '#app/refusal.ts';
import { parseOrRefuse } from '#app/validate.ts';
import { REAL_TIME, type Clock } from './clock.ts';
import { PLANNER_STOP } from './core/Drive.ts';
import { RobotLink } from './core/RobotLink.ts';

const OPERATOR_STOPS: Record<(typeof OPERATOR_STOP_CAUSES)[number], string> = {
  operator: 'The operator stopped the robot.',
  paused: 'The operator paused the mission.',
  closing: 'Footfall is closing.',
};

export interface ServedLink {
  /** For a planner that has died: stops its mission, even one that is holding, and serves its successor if any. */
  replacePlanner(channel?: Channel): void;
  /** Stops the robot and disconnects. Await it before the process exits. */
  close(): Promise<void>;
}

type Handlers<Schemas extends Record<string, z.ZodTuple>> = {
  [Name in keyof Schemas]: (...args: z.output<Schemas[Name]>) => void | Promise<void>;
};

/** Makes calls of the handlers: each checks its arguments, acts at once, and answers without ever rejecting. */
function answering<Schemas extends Record<string, z.ZodTuple>>(
  link: RobotLink,
  schemas: Schemas,
  handlers: Handlers<Schemas>,
): object {
  const answer = async (name: keyof Schemas & string, unchecked: unknown[]): Promise<LinkAnswer> => {
    try {
      await handlers[name](
        ...parseOrRefuse(schemas[name], unchecked, 'invalid-input', `The request for "${name}"`),
      );
      return { status: 'ok', value: link.status };
    } catch (error) {
      return toRefusal(error);
    } finally {
      link.tellStatus();
    }
  };
  return Object.fromEntries(
    Object.keys(schemas).map((name) => [name, (...args: unknown[]) => answer(name, args)]),
  );
}

/** The body of a link process, under any host: serves `app/link/calls.ts` to the operator's side and the planner. */
export function serveLink(
  operatorChannel: Channel,
  plannerChannel: Channel,
  clock: Clock = REAL_TIME,
): ServedLink {
  // A client that has gone must not take the link with it: the robot has yet to be stopped.
  const tell = (...posts: Promise<unknown>[]): void => void Promise.allSettled(posts);
  const link = new RobotLink(clock, {
    status: (status) => tell(operator.status.asEvent(status), planner.status.asEvent(status)),
    telemetry: (telemetry) =>
      tell(operator.telemetry.asEvent(telemetry), planner.telemetry.asEvent(telemetry)),
    heightMap: (map) => tell(planner.heightMap.asEvent(map)),
  });

  const operatorCalls = answering(link, operatorCallSchemas, {
    status: () => undefined,
    connect: (settings) => link.connect(settings),
    disconnect: () => link.disconnect(),
    heartbeat: () => link.heartbeat(),
    stop: (cause) => link.stop({ cause, message: OPERATOR_STOPS[cause] }),
    arm: (driver) => link.arm(driver),
    teleop: (velocity) => link.command('teleop', velocity),
    posture: (posture) => link.changePosture(posture),
    damp: () => link.damp(),
  });
  const missionCalls = answering(link, missionCallSchemas, {
    status: () => undefined,
    command: (velocity) => link.command('mission', velocity),
    hold: () => link.hold(),
    localGoal: (goal) => link.localGoal(goal),
    route: (points) => link.route(points),
    stop: (cause, message) => link.stopDriver('mission', { cause, message }),
  });

  const operator = connectCalls<OperatorEvents>(operatorCalls, operatorChannel);
  let planner = connectCalls<MissionEvents>(missionCalls, plannerChannel);

  return {
    replacePlanner(channel) {
      link.stopDriver('mission', PLANNER_STOP);
      if (channel) planner = connectCalls<MissionEvents>(missionCalls, channel);
    },
    close: () => link.disconnect(),
  };
}
