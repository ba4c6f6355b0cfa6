import type { ChildProcess } from 'node:child_process';
import type { WebSocket } from 'ws';
import { channelTo, type Envelope, type Link } from '#app/host/link.ts';
import { decodeEnvelope, encodeEnvelope } from '#app/host/wire.ts';
import { forkProgram } from '../host/forkProgram.ts';
import { openSession } from '../host/openSession.ts';
import { listFolder } from './listFolder.ts';

const CLOSE_BAD_DATA = 1007;

export const IS_SOURCE = import.meta.url.endsWith('.ts');

function socketLink(socket: WebSocket): Link {
  const receivers: ((envelope: Envelope) => void)[] = [];
  socket.on('message', (bytes: Buffer) => {
    try {
      const envelope = decodeEnvelope(bytes);
      for (const receive of receivers) receive(envelope);
    } catch {
      socket.close(CLOSE_BAD_DATA, 'Not a Footfall message');
    }
  });
  socket.on('error', () => socket.terminate());
  return {
    post: (envelope) => socket.send(encodeEnvelope(envelope)),
    on: (receive) => void receivers.push(receive),
  };
}

/** Serves one browser tab, and relays between it and its planner. */
export function serveSocket(socket: WebSocket, launchPath: string | null): void {
  const link = socketLink(socket);
  const plannerChannel = channelTo('planner', link);
  let planner: ChildProcess | undefined;
  // A message to a dead planner is dropped: the page hears of the death and asks again.
  plannerChannel.on((message) => planner?.send(message as object, () => undefined));

  const session = openSession({
    channel: channelTo('host', link),
    spawnPlanner(onExit) {
      const child = forkProgram('plannerChild', import.meta.url)
        .on('message', plannerChannel.post)
        .on('error', onExit)
        .on('exit', onExit);
      planner = child;
      return () => child.kill();
    },
    handlers: { launchPath: () => launchPath, listFolder },
  });
  socket.on('close', () => session.end());
}
