import type { Topic } from './go2/topics.ts';

/**
 * Topics, whatever carries them. Messages have the form that rosbridge gives them in JSON; one that is published may
 * leave out fields, and one that arrives is not to be trusted.
 */
export interface Bus {
  /** Declares a topic ahead of its first message, which gives its readers time to find it. */
  advertise(topic: Topic): void;
  publish(topic: Topic, message: object): void;
  /** `leastGapS` thins out a fast topic. */
  subscribe(topic: Topic, receive: (message: unknown) => void, leastGapS?: number): void;
}
