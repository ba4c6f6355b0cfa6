import { once } from 'node:events';
import { WebSocket } from 'ws';
import { z } from 'zod';
import { errorMessage, RefusalError } from '#app/refusal.ts';
import type { Bus } from '../bus.ts';
import { waitUntil, type Clock } from '../clock.ts';
import { parseJson } from '../parseJson.ts';

/** A height map takes about 300 kB. */
export const LARGEST_FRAME_BYTES = 2 * 2 ** 20;
/** Some twenty times what a Go2 sends. More would eat the time that a stop needs. */
const FLOOD = { framesPerS: 2000, bytesPerS: 10 * 2 ** 20 };
const HANDSHAKE_LIMIT_MS = 5000;
const CLOSING_LIMIT_MS = 1000;
const SERVICE_LIMIT_S = 2;

const frameSchema = z.discriminatedUnion('op', [
  z.object({ op: z.literal('publish'), topic: z.string(), msg: z.unknown() }),
  z.object({ op: z.literal('service_response'), id: z.string(), result: z.boolean() }),
]);

export interface RosbridgeClient extends Bus {
  /** Whether the service answered an empty request. */
  callService(service: { name: string; type: string }): Promise<boolean>;
  /** True while earlier frames still wait to be sent: a velocity would be old by the time it left. */
  isBackedUp(): boolean;
  /** Sends what is waiting first. */
  close(): Promise<void>;
}

export interface ClientEvents {
  /** The connection has ended, or floods and is no longer read. */
  lost(why: string): void;
  malformed(): void;
}

/** An address fit to show and to log: without a token or a password. */
export function publicAddress(url: string): string {
  const { protocol, host } = new URL(url);
  return `${protocol}//${host}`;
}

function refusalToOpen(url: string, error: unknown): RefusalError {
  const cause = errorMessage(error);
  const help = cause.endsWith(': 401')
    ? 'The bridge wants its token: use the whole address that it printed.'
    : 'Check the address, and that rosbridge, `footfall bridge` or `footfall emulate` runs there.';
  return new RefusalError('no-robot', `Cannot connect to ${publicAddress(url)} (${cause}). ${help}`);
}

export async function connectRosbridge(
  url: string,
  clock: Clock,
  events: ClientEvents,
): Promise<RosbridgeClient> {
  let socket: WebSocket;
  try {
    socket = new WebSocket(url, {
      maxPayload: LARGEST_FRAME_BYTES,
      handshakeTimeout: HANDSHAKE_LIMIT_MS,
      perMessageDeflate: false,
    });
    socket.on('error', (error) => events.lost(error.message));
    await clock.holdFor(once(socket, 'open'));
  } catch (error) {
    throw refusalToOpen(url, error);
  }

  const receivers = new Map<string, (message: unknown) => void>();
  /** Null until the service has answered. */
  const serviceResults = new Map<string, boolean | null>();
  let serviceCalls = 0;
  let load = { sinceS: clock.nowS(), frames: 0, bytes: 0 };

  function receive(data: Buffer): void {
    if (clock.nowS() - load.sinceS >= 1) load = { sinceS: clock.nowS(), frames: 0, bytes: 0 };
    load.frames++;
    load.bytes += data.length;
    if (load.frames > FLOOD.framesPerS || load.bytes > FLOOD.bytesPerS) {
      socket.off('message', receive);
      events.lost("the robot's side sent a flood of messages");
      return;
    }
    const frame = parseJson(frameSchema, data.toString());
    if (!frame) events.malformed();
    else if (frame.op === 'publish') receivers.get(frame.topic)?.(frame.msg);
    else if (serviceResults.has(frame.id)) serviceResults.set(frame.id, frame.result);
  }

  function send(frame: object): void {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
  }

  socket.on('message', receive);
  const closed = new Promise<void>((resolve) => {
    socket.on('close', (_code, reason) => {
      events.lost(reason.toString() || 'the connection closed');
      resolve();
    });
  });

  return {
    advertise: ({ name, type }) => send({ op: 'advertise', topic: name, type }),
    publish: ({ name }, msg) => send({ op: 'publish', topic: name, msg }),
    subscribe({ name, type }, receiver, leastGapS) {
      receivers.set(name, receiver);
      const throttle = leastGapS && { throttle_rate: Math.round(1000 * leastGapS), queue_length: 1 };
      send({ op: 'subscribe', id: name, topic: name, type, ...(throttle || {}) });
    },
    async callService({ name, type }) {
      const id = `call-${serviceCalls++}`;
      serviceResults.set(id, null);
      send({ op: 'call_service', id, service: name, type, args: {} });
      await waitUntil(clock, () => serviceResults.get(id) !== null, SERVICE_LIMIT_S);
      const result = serviceResults.get(id);
      serviceResults.delete(id);
      return result === true;
    },
    isBackedUp: () => socket.bufferedAmount > 0,
    async close() {
      socket.off('message', receive).close();
      const timer = setTimeout(() => socket.terminate(), CLOSING_LIMIT_MS);
      await clock.holdFor(closed);
      clearTimeout(timer);
    },
  };
}
