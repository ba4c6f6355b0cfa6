import { createBirpc, type BirpcReturn } from 'birpc';
import { z } from 'zod';

export const envelopeSchema = z.strictObject({
  peer: z.enum(['host', 'planner', 'robot']),
  message: z.unknown(),
});

/** A message between the page and one of its peers. "robot" is the robot link. */
export type Envelope = z.output<typeof envelopeSchema>;

/** Carries messages both ways, in order. */
export interface Channel<Message = unknown> {
  post: (message: Message) => void;
  on: (receive: (message: Message) => void) => void;
}

/** The page's one line to the outside: Electron's preload offers it, and so does a WebSocket. */
export type Link = Channel<Envelope>;

export function channelTo(peer: Envelope['peer'], link: Link): Channel {
  return {
    post: (message) => link.post({ peer, message }),
    on: (receive) =>
      link.on((envelope) => {
        if (envelope.peer === peer) receive(envelope.message);
      }),
  };
}

const rpcMessageSchema = z.union([
  z.object({ t: z.literal('q'), i: z.string().optional(), m: z.string(), a: z.array(z.unknown()) }),
  z.object({ t: z.literal('s'), i: z.string() }),
]);

/** Offers `local` over a channel, and returns the other side's functions. Malformed messages are dropped. */
export function connectCalls<Remote extends object>(
  local: object,
  channel: Channel,
): BirpcReturn<Remote, object> {
  return createBirpc<Remote, object>(local, {
    post: channel.post,
    on: (receive) =>
      channel.on((message) => {
        if (rpcMessageSchema.safeParse(message).success) receive(message);
      }),
    resolver: (name, found) => (Object.hasOwn(local, name) ? found : undefined),
    // A dialog may stay open for hours. Lost calls are noticed by the peer's exit instead.
    timeout: -1,
  });
}
