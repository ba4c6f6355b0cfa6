import type { ChildProcess } from 'node:child_process';
import type { Channel } from '#app/host/link.ts';

/** A parent and its child have one pipe, and each of these conversations has its own line in it. */
export type Line = 'operator' | 'mission' | 'host';

interface Parcel {
  line: Line;
  message: unknown;
}

/** One line to a child, or from a child to its parent. A message to a process that has gone is dropped. */
export function lineTo(other: ChildProcess | NodeJS.Process, line: Line): Channel {
  return {
    post: (message) => void (other as ChildProcess).send({ line, message }, () => undefined),
    on: (receive) =>
      void (other as ChildProcess).on('message', (parcel: Parcel) => {
        if (parcel.line === line) receive(parcel.message);
      }),
  };
}

/** Runs `finish`, then exits, once the parent has gone or the process is told to end. */
export function finishWithParent(finish: () => Promise<void>): void {
  const leave = (): void => void finish().finally(() => process.exit());
  process.once('disconnect', leave).once('SIGTERM', leave).once('SIGHUP', leave);
  // A terminal sends Ctrl-C to every process at once. The parent ends things in order, and stops the robot first.
  process.on('SIGINT', () => undefined);
}
