import {
  hostCallSchemas,
  type HostArguments,
  type HostCallName,
  type HostEvents,
  type HostResult,
} from '#app/host/calls.ts';
import { connectCalls, type Channel } from '#app/host/link.ts';
import type { Answer } from '#app/planner/calls.ts';
import { toRefusal } from '#app/refusal.ts';
import { parseOrRefuse } from '#app/validate.ts';
import { createMissionFiles } from './missionFiles.ts';
import { supervisePlanner, type SpawnPlanner } from './supervisePlanner.ts';

/** The work behind each host call: it gets checked arguments, and may throw. */
export type HostHandlers = {
  [Name in HostCallName]?: (...args: HostArguments<Name>) => HostResult<Name> | Promise<HostResult<Name>>;
};

interface SessionOptions {
  channel: Channel;
  spawnPlanner: SpawnPlanner;
  /** The calls that this kind of host answers in its own way. */
  handlers: HostHandlers;
}

export interface Session {
  requestClose(): void;
  end(): void;
}

function guard(name: HostCallName, handler: unknown): (...args: unknown[]) => Promise<Answer<unknown>> {
  return async (...args) => {
    try {
      const checked = parseOrRefuse(hostCallSchemas[name], args, 'invalid-input', `The call "${name}"`);
      return { status: 'ok', value: await (handler as (...args: unknown[]) => unknown)(...checked) };
    } catch (error) {
      return toRefusal(error);
    }
  };
}

/** Serves one page for as long as it lives. Each page has a planner of its own. */
export function openSession({ channel, spawnPlanner, handlers }: SessionOptions): Session {
  const planner = supervisePlanner(spawnPlanner, (state) => void page.plannerState.asEvent(state));
  let hasEnded = false;
  const all: HostHandlers = {
    ...createMissionFiles(),
    startPlanner: () => {
      if (!hasEnded) planner.start();
      return null;
    },
    ...handlers,
  };
  const calls = Object.entries(all).map(
    ([name, handler]) => [name, guard(name as HostCallName, handler)] as const,
  );
  const page = connectCalls<HostEvents>(Object.fromEntries(calls), channel);

  return {
    requestClose: () => void page.closeRequested.asEvent(),
    end() {
      hasEnded = true;
      planner.stop();
    },
  };
}
