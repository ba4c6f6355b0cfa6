import { create } from 'zustand';
import type { DriveCalls, DriveEvents } from '#app/drive/calls.ts';
import type { HostArguments, HostCallName, HostEvents, HostResult, PlannerState } from '#app/host/calls.ts';
import { receivingColumns } from '#app/host/columns.ts';
import { DESKTOP_LINK } from '#app/host/desktopLink.ts';
import { channelTo, connectCalls, type Link } from '#app/host/link.ts';
import type { OperatorCalls, OperatorEvents } from '#app/link/calls.ts';
import type {
  Answer,
  PlannerArguments,
  PlannerCallName,
  PlannerEvents,
  PlannerResult,
} from '#app/planner/calls.ts';
import { toRefusal } from '#app/refusal.ts';
import { nextTask } from './nextTask.ts';
import { socketLink } from './socketLink.ts';

type Status = PlannerState | 'starting' | 'disconnected';
type AnyCalls = Record<string, (...args: unknown[]) => unknown>;

export const useConnection = create<{ status: Status }>(() => ({ status: 'starting' }));

const ignore = (): void => undefined;
/** Whoever cares for an event puts their function here. */
export const listeners: PlannerEvents & DriveEvents & OperatorEvents & Omit<HostEvents, 'plannerState'> = {
  progress: ignore,
  planDraft: ignore,
  frontierProgress: ignore,
  rehearsalProgress: ignore,
  frontierRehearsed: ignore,
  driveStatus: ignore,
  driveRoute: ignore,
  driveFrame: ignore,
  driveDecision: ignore,
  driveSighting: ignore,
  driveEvent: ignore,
  status: ignore,
  telemetry: ignore,
  linkEnded: ignore,
  buildProgress: ignore,
  closeRequested: ignore,
  openRequested: ignore,
};

const desktopLink = (window as { [DESKTOP_LINK]?: Link })[DESKTOP_LINK];
export const IS_DESKTOP = desktopLink !== undefined;

const link = desktopLink ?? socketLink(startPlanner, loseServer);
const hostEvents: HostEvents = {
  plannerState: setStatus,
  linkEnded: loseLink,
  buildProgress: (progress) => listeners.buildProgress(progress),
  closeRequested: () => listeners.closeRequested(),
  openRequested: (path) => listeners.openRequested(path),
};
const host = connectCalls<AnyCalls>(hostEvents, channelTo('host', link));
const planner = connectCalls<AnyCalls>(listeners, receivingColumns(channelTo('planner', link)));
const robot = connectCalls<AnyCalls>(listeners, channelTo('robot', link));
if (IS_DESKTOP) startPlanner();

/** Calls that are never put twice: one that is lost with its process is refused. */
function onceOnly(peer: typeof robot): unknown {
  const call =
    (name: string) =>
    (...args: unknown[]) =>
      peer.$call(name, ...args).catch(toRefusal);
  return new Proxy({}, { get: (_calls, name: string) => call(name) });
}

/** The robot link. Nothing on the way to it waits for the planner. */
export const robotLink = onceOnly(robot) as OperatorCalls;
/** The planner's side of a live mission. */
export const driver = onceOnly(planner) as DriveCalls;

function setStatus(status: Status): void {
  useConnection.setState({ status });
  if (status !== 'running')
    void planner.$rejectPendingCalls(({ reject }) => reject(new Error('its planner stopped.')));
}

function loseLink(): void {
  void robot.$rejectPendingCalls(({ reject }) => reject(new Error('its robot link ended.')));
  listeners.linkEnded();
}

function loseServer(): void {
  loseLink();
  setStatus('disconnected');
  void host.$rejectPendingCalls(({ reject }) => reject(new Error('the connection to its server broke.')));
}

export function startPlanner(): void {
  void askHost('startPlanner');
}

export function plannerRunning(): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (useConnection.getState().status !== 'running') return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = useConnection.subscribe(check);
    check();
  });
}

export async function askHost<Name extends HostCallName>(
  name: Name,
  ...args: HostArguments<Name>
): Promise<Answer<HostResult<Name>>> {
  return (await host.$call(name, ...args).catch(toRefusal)) as Answer<HostResult<Name>>;
}

/** Outlives the planner: a call that is lost with it is put to the next one. */
export function askPlanner<Name extends PlannerCallName>(
  name: Name,
  ...args: PlannerArguments<Name>
): Promise<Answer<PlannerResult<Name>>> {
  return askPlannerUntil(undefined, name, ...args);
}

/** As `askPlanner`, but a call that has been withdrawn is not put to the next planner. */
export async function askPlannerUntil<Name extends PlannerCallName>(
  withdrawn: AbortSignal | undefined,
  name: Name,
  ...args: PlannerArguments<Name>
): Promise<Answer<PlannerResult<Name>>> {
  for (;;) {
    await plannerRunning();
    if (withdrawn?.aborted) return { status: 'superseded' };
    const connection = useConnection.getState();
    try {
      const answer = (await planner.$call(name, ...args)) as Answer<PlannerResult<Name>>;
      // Taking in a large answer is work enough for one task, without drawing it too.
      await nextTask();
      return answer;
    } catch (error) {
      const wasLost = useConnection.getState() !== connection;
      if (!wasLost) return toRefusal(error);
    }
  }
}
