import type { Channel } from '../host/link.ts';

type Receiver = (message: unknown) => void;

/** Two ends of a channel within one process. A message arrives after the code that posted it has run on. */
export function channelPair(): [Channel, Channel] {
  const end = (own: Receiver[], other: Receiver[]): Channel => ({
    post: (message) => void Promise.resolve().then(() => other.forEach((receive) => receive(message))),
    on: (receive) => void own.push(receive),
  });
  const first: Receiver[] = [];
  const second: Receiver[] = [];
  return [end(first, second), end(second, first)];
}
