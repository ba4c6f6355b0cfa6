import { once } from 'node:events';
import { WebSocket } from 'ws';
import { z } from 'zod';
import { errorMessage } from '#app/refusal.ts';
import type { Clock } from '../clock.ts';
import { conform, type Message } from '../go2/conform.ts';
import type { Topic } from '../go2/topics.ts';
import { parseJson } from '../parseJson.ts';
import { listen, type ListenOptions } from './listen.ts';

/** A client this far behind gets no more until it catches up: late state is worse than none. */
const BACKLOG_BYTES = 2 ** 20;

const topic = z.string().transform((name) => (name.startsWith('/') ? name : `/${name}`));
const frameSchema = z.discriminatedUnion('op', [
  z.object({ op: z.enum(['advertise', 'unadvertise', 'unsubscribe']), topic }),
  z.object({ op: z.literal('publish'), topic, msg: z.unknown() }),
  z.object({ op: z.literal('subscribe'), topic, throttle_rate: z.number().min(0).default(0) }),
  z.object({ op: z.literal('call_service'), id: z.string().optional(), service: z.string() }),
]);

export interface ServerOptions extends ListenOptions {
  clock: Clock;
  /** The topics that clients may publish. */
  accepts: readonly Topic[];
  receive(topic: Topic, message: Message, client: WebSocket): void;
  /** Whether there is such a service. */
  callService?(name: string): boolean;
  left?(client: WebSocket): void;
  /** As rosbridge does, the server tells a client nothing of a frame that it discards. */
  discarded?(why: string): void;
}

export interface RosbridgeServer {
  url: string;
  readonly clients: ReadonlySet<WebSocket>;
  /** The message is built only if some client is due one. */
  publish(topic: Topic, build: () => unknown): void;
  close(): Promise<void>;
}

interface Subscription {
  leastGapS: number;
  sentS: number;
}

/** The part of the rosbridge protocol that a robot needs: topics in JSON, and services without arguments. */
export async function serveRosbridge(options: ServerOptions): Promise<RosbridgeServer> {
  const { server, url } = await listen(options);
  const subscriptionsOf = new Map<WebSocket, Map<string, Subscription>>();

  function accept(name: string, msg: unknown, client: WebSocket): void {
    const accepted = options.accepts.find((candidate) => candidate.name === name);
    if (!accepted) throw new Error(`${JSON.stringify(name)} is not a topic that may be published.`);
    options.receive(accepted, conform(accepted.type, msg), client);
  }

  function handle(client: WebSocket, subscriptions: Map<string, Subscription>, text: string): void {
    const frame = parseJson(frameSchema, text);
    if (!frame) throw new Error('A frame is not JSON, or no operation that is offered here.');
    if (frame.op === 'publish') accept(frame.topic, frame.msg, client);
    else if (frame.op === 'unsubscribe') subscriptions.delete(frame.topic);
    else if (frame.op === 'subscribe') {
      subscriptions.set(frame.topic, { leastGapS: frame.throttle_rate / 1000, sentS: -Infinity });
    } else if (frame.op === 'call_service') {
      const result = options.callService?.(frame.service) ?? false;
      client.send(JSON.stringify({ ...frame, op: 'service_response', values: {}, result }));
    }
  }

  server.on('connection', (client) => {
    const subscriptions = new Map<string, Subscription>();
    subscriptionsOf.set(client, subscriptions);
    client.on('error', () => client.terminate());
    client.on('close', () => {
      subscriptionsOf.delete(client);
      options.left?.(client);
    });
    client.on('message', (data: Buffer) => {
      // What a client sent before it was shown out must not move the robot afterwards.
      if (client.readyState !== WebSocket.OPEN) return;
      try {
        handle(client, subscriptions, data.toString());
      } catch (error) {
        options.discarded?.(errorMessage(error));
      }
    });
  });

  return {
    url,
    clients: server.clients,
    publish({ name, type }, build) {
      const nowS = options.clock.nowS();
      let frame: string | undefined;
      for (const [client, subscriptions] of subscriptionsOf) {
        const subscription = subscriptions.get(name);
        if (!subscription || nowS - subscription.sentS < subscription.leastGapS) continue;
        if (client.bufferedAmount > BACKLOG_BYTES) continue;
        subscription.sentS = nowS;
        client.send((frame ??= JSON.stringify({ op: 'publish', topic: name, msg: conform(type, build()) })));
      }
    },
    async close() {
      for (const client of server.clients) client.terminate();
      server.close();
      await once(server, 'close');
    },
  };
}
