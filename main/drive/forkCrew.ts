import type { ChildProcess } from 'node:child_process';
import type { Channel } from '#app/host/link.ts';
import { forkProgram } from '../host/forkProgram.ts';
import { lineTo } from './lines.ts';

export interface Forked {
  process: ChildProcess;
  /** The operator's end: for `connectAsOperator` to a link, and for all of a planner's calls. */
  operator: Channel;
  /** What passes between the link and the planner. The parent relays it, so it must never be busy for long. */
  mission: Channel;
  exited: Promise<void>;
  /** A link stops the robot first, and a planner closes its log. */
  close(): Promise<void>;
}

function forkMember(name: string): Forked {
  const child = forkProgram(name, import.meta.url);
  const exited = new Promise<void>((resolve) =>
    child.on('exit', () => resolve()).on('error', () => resolve()),
  );
  return {
    process: child,
    operator: lineTo(child, 'operator'),
    mission: lineTo(child, 'mission'),
    exited,
    close() {
      if (child.connected) child.disconnect();
      return exited;
    },
  };
}

/** The link in a process of its own. Tell it when its planner has died: it then stops even a mission that is holding. */
export function forkLink(): Forked & { plannerDied(): void } {
  const link = forkMember('linkChild');
  return { ...link, plannerDied: () => lineTo(link.process, 'host').post('planner-died') };
}

export function forkPlanner(): Forked {
  return forkMember('driverChild');
}

/** A link and a planner, each in its own process. */
export function forkCrew(): { link: Forked; planner: Forked } {
  const link = forkLink();
  const planner = forkPlanner();
  link.mission.on(planner.mission.post);
  planner.mission.on(link.mission.post);
  void planner.exited.then(() => link.plannerDied());
  return { link, planner };
}
