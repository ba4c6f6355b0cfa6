import { homedir } from 'node:os';
import { join } from 'node:path';
import type { WebSocket } from 'ws';
import { channelTo, type Channel, type Envelope, type Link } from '#app/host/link.ts';
import { decodeEnvelope, encodeEnvelope } from '#app/host/wire.ts';
import { forkPlanner } from '../drive/forkCrew.ts';
import { openSession } from '../host/openSession.ts';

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

/** Serves one browser tab, and relays between it and its planner. A tab that goes stops its robot. */
export function serveSocket(socket: WebSocket, launchPath: string | null): void {
  const link = socketLink(socket);
  const plannerChannel = channelTo('planner', link);
  let planner: Channel | undefined;
  // A message to a dead planner is dropped: the page hears of the death and asks again.
  plannerChannel.on((message) => planner?.post(message));

  const session = openSession({
    channel: channelTo('host', link),
    robotChannel: channelTo('robot', link),
    spawnPlanner() {
      const forked = forkPlanner();
      planner = forked.operator;
      planner.on(plannerChannel.post);
      return forked;
    },
    draftFolder: join(homedir(), 'Footfall', 'autosave'),
    handlers: { launchPath: () => launchPath },
  });
  socket.on('close', () => void session.end());
}
