import { RefusalError } from '#app/refusal.ts';
import type { Bus } from '../bus.ts';
import type { Topic } from '../go2/topics.ts';
import { layoutOf, type Layout } from './layout.ts';
import { loadDdsc, type Entity } from './libddsc.ts';
import { cycloneConfig } from './network.ts';
import { readCdr } from './readCdr.ts';

const QOS = { bestEffort: 0, reliable: 1, keepLast: 0 };
/** A writer repeats no more than a stop's worth of lost samples, so that no run of old Moves is ever replayed. */
const DEPTH = { writer: 4, everySample: 32, newest: 1 };
const SAMPLE_INFO = { bytes: 64, validDataAt: 12 };
const LARGEST_SAMPLE_BYTES = 2 ** 20;

export interface DdsOptions {
  domain: number;
  /** Without one, DDS keeps to loopback and sends no multicast. */
  interfaceName?: string;
  /** The path of libddsc. */
  library?: string;
}

export interface DdsBus extends Bus {
  /** With `leastGapS`, only the newest sample is kept between polls. `receive` is also given the sample's CDR. */
  subscribe(topic: Topic, receive: (message: unknown, bytes: Uint8Array) => void, leastGapS?: number): void;
  /** Whether anybody has found an advertised topic. What is written before that is lost. */
  hasReader(topic: Topic): boolean;
  /** Hands what has arrived to the subscribers. */
  poll(): void;
  close(): void;
}

/** Joins a DDS domain, as Unitree's SDK2 does. A process can be in each domain once. */
export function openDds({ domain, interfaceName, library }: DdsOptions): DdsBus {
  const config = cycloneConfig(interfaceName);
  const ddsc = loadDdsc(library);
  const checked = (entity: Entity, what: string): Entity => {
    if (entity >= 0) return entity;
    throw new RefusalError('no-robot', `Cyclone DDS cannot open ${what}: ${ddsc.describeCode(entity)}.`);
  };
  const root = checked(ddsc.createDomain(domain, config), `domain ${domain}`);
  const participant = checked(ddsc.createParticipant(domain, null, null), `domain ${domain}`);
  const writers = new Map<string, { writer: Entity; layout: Layout }>();
  const polls: (() => void)[] = [];
  const info = new Uint8Array(SAMPLE_INFO.bytes);

  function createEnd(
    kind: 'createReader' | 'createWriter',
    { name }: Topic,
    layout: Layout,
    depth: number,
  ): Entity {
    const topic = checked(ddsc.createTopic(participant, layout.descriptor, `rt${name}`, null, null), name);
    const qos = ddsc.createQos();
    // A best-effort reader matches any writer, and a reliable writer any reader.
    ddsc.setReliability(qos, kind === 'createWriter' ? QOS.reliable : QOS.bestEffort, 0);
    ddsc.setHistory(qos, QOS.keepLast, depth);
    const end = ddsc[kind](participant, topic, qos, null);
    ddsc.deleteQos(qos);
    return checked(end, name);
  }

  /** Undefined when there is none. Null for a notice without data, and for a sample too large to be a robot's. */
  function take(reader: Entity): Uint8Array | null | undefined {
    const samples = [0n];
    if (ddsc.takeCdr(reader, samples, 1, info, 0) < 1) return undefined;
    const size = ddsc.sampleSize(samples[0]);
    const bytes = info[SAMPLE_INFO.validDataAt] && size <= LARGEST_SAMPLE_BYTES ? new Uint8Array(size) : null;
    if (bytes) ddsc.copySample(samples[0], 0, size, bytes);
    ddsc.releaseSample(samples[0]);
    return bytes;
  }

  return {
    advertise(topic) {
      const layout = layoutOf(topic.type);
      writers.set(topic.name, { writer: createEnd('createWriter', topic, layout, DEPTH.writer), layout });
    },
    publish({ name }, message) {
      const advertised = writers.get(name);
      if (!advertised) throw new Error(`${name} is not advertised.`);
      ddsc.write(advertised.writer, advertised.layout.toSample(message));
    },
    subscribe(topic, receive, leastGapS) {
      const depth = leastGapS === undefined ? DEPTH.everySample : DEPTH.newest;
      const reader = createEnd('createReader', topic, layoutOf(topic.type), depth);
      let dueMs = 0;
      polls.push(() => {
        // The count is bounded, so that a flood cannot keep the caller from its other work.
        for (let taken = 0; taken < depth && performance.now() >= dueMs; taken++) {
          const bytes = take(reader);
          if (bytes === undefined) return;
          if (bytes === null) continue;
          dueMs = performance.now() + 1000 * (leastGapS ?? 0);
          // Cyclone has already dropped any sample that does not fit the type.
          receive(readCdr(topic.type, bytes), bytes);
        }
      });
    },
    hasReader({ name }) {
      const advertised = writers.get(name);
      return advertised !== undefined && ddsc.countReaders(advertised.writer, null, 0) > 0;
    },
    poll: () => polls.forEach((poll) => poll()),
    close: () => void ddsc.delete(root),
  };
}
