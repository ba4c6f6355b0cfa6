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
import { Drafts } from './Drafts.ts';
import { listFolder } from './listFolder.ts';
import { createMissionFiles } from './missionFiles.ts';
import { PackBuilder } from './PackBuilder.ts';
import { superviseCrew, type Crew, type PlannerProcess } from './superviseCrew.ts';

/** The work behind each host call: it gets checked arguments, and may throw. */
export type HostHandlers = {
  [Name in HostCallName]?: (...args: HostArguments<Name>) => HostResult<Name> | Promise<HostResult<Name>>;
};

interface SessionOptions {
  channel: Channel;
  /** Carries the page's calls to the robot link. */
  robotChannel: Channel;
  spawnPlanner: () => PlannerProcess;
  /** Where unsaved missions are autosaved. */
  draftFolder: string;
  /** The calls that this kind of host answers in its own way. */
  handlers: HostHandlers;
}

export interface Session extends Pick<Crew, 'stopRobot' | 'end'> {
  requestClose(): void;
  requestOpen(path: string): void;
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

/** Serves one page for as long as it lives. Each page has a planner and a robot link of its own. */
export function openSession(options: SessionOptions): Session {
  const { channel, robotChannel, spawnPlanner, draftFolder, handlers } = options;
  const crew = superviseCrew(robotChannel, spawnPlanner, {
    plannerState: (state) => void page.plannerState.asEvent(state),
    linkEnded: () => void page.linkEnded.asEvent(),
  });
  const packs = new PackBuilder((progress) => void page.buildProgress.asEvent(progress));
  const drafts = new Drafts(draftFolder);
  const all: HostHandlers = {
    ...createMissionFiles(),
    keepDraft: (id, draft) => drafts.keep(id, draft),
    findDrafts: () => drafts.findOrphans(),
    listFolder,
    startPlanner: () => {
      crew.startPlanner();
      return null;
    },
    buildPack: (request) => packs.build(request),
    cancelBuild: () => {
      packs.cancel();
      return null;
    },
    ...handlers,
  };
  const calls = Object.entries(all).map(
    ([name, handler]) => [name, guard(name as HostCallName, handler)] as const,
  );
  const page = connectCalls<HostEvents>(Object.fromEntries(calls), channel);

  return {
    ...crew,
    end() {
      packs.cancel();
      drafts.release();
      return crew.end();
    },
    requestClose: () => void page.closeRequested.asEvent(),
    requestOpen: (path) => void page.openRequested.asEvent(path),
  };
}
