import type { Worker } from 'node:worker_threads';
import { z } from 'zod';
import { driveCallSchemas } from '#app/drive/calls.ts';
import { postingColumns } from '#app/host/columns.ts';
import type { Channel } from '#app/host/link.ts';
import { startWorker } from '#simulator/node/startWorker.ts';
import { serveDriver } from './serveDriver.ts';

const driveCallSchema = z.object({ m: z.enum(Object.keys(driveCallSchemas)) });

/** For a host that has no link. */
const NO_LINK: Channel = { post: () => undefined, on: () => undefined };

/**
 * The body of a planner process, under either host. Plans are worked out on a thread of their own, so that the preview
 * of an edit cannot hold up a live robot's commands. Await `dispose` before exiting, for a live run's log to be whole.
 */
export function servePlanner(channel: Channel, linkChannel = NO_LINK): { dispose(): Promise<void> } {
  let planning: Worker | undefined;
  const isForDriver = (message: unknown): boolean => driveCallSchema.safeParse(message).success;
  channel.on((message) => {
    if (isForDriver(message)) return;
    planning ??= startWorker('planning', import.meta.url).on('message', channel.post);
    planning.postMessage(message);
  });
  const driveChannel: Channel = {
    post: channel.post,
    on: (receive) =>
      channel.on((message) => {
        if (isForDriver(message)) receive(message);
      }),
  };
  const driver = serveDriver(postingColumns(driveChannel), linkChannel);
  return {
    async dispose() {
      await driver.dispose();
      await planning?.terminate();
    },
  };
}
