import { mkdir, open, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { McapWriter } from '@mcap/core';
import { FileHandleWritable } from '@mcap/nodejs';
import { storeMission } from '#app/mission/restoreMission.ts';
import type { Briefing } from '#app/mission/runLog.ts';
import { RefusalError } from '#app/refusal.ts';
import { systemFault } from '#simulator/node/files.ts';
import { FOXGLOVE_VIEWS, jsonSchemaOf, type Entry } from './foxglove.ts';
import { LOG_FORMAT, LOG_VERSION, topicOf, type RecordKind, type Records } from './records.ts';

/** A chunk reaches the file when it is this full, so a crash loses the last frame or two at most. */
const LIVE_CHUNK_BYTES = 2048;
const REHEARSAL_CHUNK_BYTES = 1 << 20;
const NS_PER_S = 1_000_000_000n;

function unwritable(path: string, error: unknown): RefusalError {
  return new RefusalError('file-unwritable', `Cannot write the log ${path}: ${systemFault(error)}.`);
}

async function createFile(path: string): Promise<FileHandle> {
  const file = await mkdir(dirname(path), { recursive: true })
    .then(() => open(path, 'a'))
    .catch((error: unknown) => Promise.reject(unwritable(path, error)));
  if ((await file.stat()).size === 0) return file;
  await file.close();
  throw new RefusalError(
    'file-unwritable',
    `${path} exists, and a log replaces nothing. Choose another name.`,
  );
}

/** Writes one run as MCAP. Adding never waits and never throws, so a slow or full disk cannot hold up a robot. */
export class LogWriter {
  /** Set when writing has failed. What was written before that still opens. */
  failure: RefusalError | undefined;
  private readonly mcap: McapWriter;
  private readonly channels = new Map<string, number>();
  private readonly startedAt = new Date();
  private writing = Promise.resolve();
  private timeS: number;

  /** Refuses a path that is taken or cannot be written. */
  static async create(path: string, briefing: Briefing): Promise<LogWriter> {
    const log = new LogWriter(path, await createFile(path), briefing);
    await log.writing;
    if (log.failure) await log.close();
    return log;
  }

  private constructor(
    readonly path: string,
    private readonly file: FileHandle,
    private readonly first: Briefing,
  ) {
    const chunkSize = first.rehearsal ? REHEARSAL_CHUNK_BYTES : LIVE_CHUNK_BYTES;
    this.mcap = new McapWriter({ writable: new FileHandleWritable(file), chunkSize });
    this.timeS = first.timeS;
    const metadata = new Map([
      ['version', String(LOG_VERSION)],
      ['startedAt', this.startedAt.toISOString()],
    ]);
    this.enqueue(() => this.mcap.start({ profile: '', library: 'footfall' }));
    this.enqueue(() => this.mcap.addMetadata({ name: LOG_FORMAT, metadata }));
    this.add('briefing', first);
  }

  /** A record is stamped with the time of the newest frame. */
  add<Kind extends RecordKind>(kind: Kind, record: Records[Kind]): void {
    if ('robot' in record) this.timeS = record.robot.timeS;
    const elapsedNs = Math.max(0, Math.round(1e9 * (this.timeS - this.first.timeS)));
    const timeNs = BigInt(this.startedAt.getTime()) * 1_000_000n + BigInt(elapsedNs);
    const timestamp = { sec: Number(timeNs / NS_PER_S), nsec: Number(timeNs % NS_PER_S) };
    const message = 'mission' in record ? { ...record, mission: storeMission(record.mission) } : record;
    const entries: Entry[] = [
      { topic: topicOf(kind), schema: jsonSchemaOf(kind), message },
      ...(FOXGLOVE_VIEWS[kind]?.(record, timestamp) ?? []),
    ];
    for (const entry of entries) {
      const data = Buffer.from(JSON.stringify(entry.message));
      this.enqueue(async () => {
        const channelId = await this.channelOf(entry);
        await this.mcap.addMessage({ channelId, sequence: 0, logTime: timeNs, publishTime: timeNs, data });
      });
    }
  }

  /** Writes the index. Rejects if any part of the log could not be written. */
  async close(): Promise<void> {
    this.enqueue(() => this.mcap.end());
    await this.writing;
    await this.file.close();
    if (this.failure) throw this.failure;
  }

  private enqueue(write: () => Promise<void>): void {
    this.writing = this.writing
      .then(() => (this.failure ? undefined : write()))
      .catch((error: unknown) => void (this.failure = unwritable(this.path, error)));
  }

  private async channelOf({ topic, schema }: Entry): Promise<number> {
    const known = this.channels.get(topic);
    if (known !== undefined) return known;
    const data = Buffer.from(JSON.stringify(schema));
    const schemaId = await this.mcap.registerSchema({ name: schema.title, encoding: 'jsonschema', data });
    const id = await this.mcap.registerChannel({
      topic,
      schemaId,
      messageEncoding: 'json',
      metadata: new Map(),
    });
    this.channels.set(topic, id);
    return id;
  }
}
