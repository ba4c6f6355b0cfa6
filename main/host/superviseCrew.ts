import { setTimeout } from 'node:timers/promises';
import type { HostEvents } from '#app/host/calls.ts';
import { connectCalls, type Channel } from '#app/host/link.ts';
import type { OperatorCalls } from '#app/link/calls.ts';
import { forkLink, type Forked } from '../drive/forkCrew.ts';
import { supervisePlanner } from './supervisePlanner.ts';

/** A process that hangs must not keep the app from closing. */
const CLOSING_LIMIT_MS = 5000;

/** A planner that its host has started, and has connected to the page. */
export type PlannerProcess = Pick<Forked, 'mission' | 'exited' | 'close'>;

export interface Crew {
  startPlanner: () => void;
  /** Needs neither the page nor the planner. */
  stopRobot: () => void;
  /** Resolves once the link has stopped the robot, and the planner has closed its log. */
  end: () => Promise<void>;
}

async function close(member: Pick<Forked, 'close'> | undefined): Promise<void> {
  await Promise.race([member?.close(), setTimeout(CLOSING_LIMIT_MS, undefined, { ref: false })]);
}

/**
 * The planner and the robot link of one page. The link starts with the page's first call to it. It is a plain child
 * process under either host, because that outlives a host that crashes for long enough to stop the robot.
 */
export function superviseCrew(
  operator: Channel,
  spawnPlanner: () => PlannerProcess,
  events: Pick<HostEvents, 'plannerState' | 'linkEnded'>,
): Crew {
  let link: ReturnType<typeof forkLink> | undefined;
  let planner: PlannerProcess | undefined;
  let hasEnded = false;

  const supervisor = supervisePlanner((onExit) => {
    planner = spawnPlanner();
    planner.mission.on((message) => link?.mission.post(message));
    void planner.exited.then(() => {
      link?.plannerDied();
      onExit();
    });
    return () => void close(planner);
  }, events.plannerState);

  function startLink(): ReturnType<typeof forkLink> {
    const started = forkLink();
    started.operator.on(operator.post);
    started.mission.on((message) => planner?.mission.post(message));
    void started.exited.then(() => {
      link = undefined;
      if (hasEnded) return;
      events.linkEnded();
      // The next link counts odometry epochs afresh, so this planner could take a void placement for a good one.
      void planner?.close();
    });
    return started;
  }

  operator.on((message) => {
    if (!hasEnded) (link ??= startLink()).operator.post(message);
  });
  const unanswered: Channel = { post: (message) => link?.operator.post(message), on: () => undefined };
  const { stop } = connectCalls<OperatorCalls>({}, unanswered);

  return {
    startPlanner() {
      if (!hasEnded) supervisor.start();
    },
    stopRobot: () => void stop.asEvent('closing'),
    async end() {
      hasEnded = true;
      const linkClosed = close(link);
      supervisor.stop();
      await Promise.all([linkClosed, close(planner)]);
    },
  };
}
