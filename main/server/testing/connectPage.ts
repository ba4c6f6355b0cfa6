import { once } from 'node:events';
import { WebSocket } from 'ws';
import { channelTo, connectCalls } from '#app/host/link.ts';
import { decodeEnvelope, encodeEnvelope, SOCKET_NAME } from '#app/host/wire.ts';
import { connectAsOperator } from '#app/link/calls.ts';

/** Stands where the page would, on a server that the test started. */
export async function connectPage(url, options = { origin: new URL(url).origin } as object) {
  const socket = new WebSocket(new URL(SOCKET_NAME, url.replace(/^http/, 'ws')), options);
  await once(socket, 'open');
  const link = {
    post: (envelope) => socket.send(encodeEnvelope(envelope)),
    on: (receive) => socket.on('message', (bytes) => receive(decodeEnvelope(bytes as Buffer))),
  };
  const states: string[] = [];
  const host = connectCalls<never>(
    { plannerState: (state) => states.push(state), linkEnded: () => states.push('link ended') },
    channelTo('host', link),
  );
  const planner = connectCalls<never>({}, channelTo('planner', link));
  const robot = connectAsOperator(channelTo('robot', link), {
    status() {},
    telemetry: () => void robot.heartbeat(),
  });
  return { socket, link, states, host, planner, robot };
}
