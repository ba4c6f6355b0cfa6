import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { McapStreamReader, type TypedMcapRecord } from '@mcap/core';
import type { RunLog } from '#app/mission/runLog.ts';
import { RefusalError } from '#app/refusal.ts';
import { parseOrRefuse } from '#app/validate.ts';
import { reading } from '#simulator/node/files.ts';
import {
  LOG_FORMAT,
  LOG_VERSION,
  RECORD_SCHEMAS,
  topicOf,
  type RecordKind,
  type Records,
} from './records.ts';

/** About seven hours of driving. */
const MAX_LOG_BYTES = 1e9;

/** The records up to where the file ends or stops making sense, and whether that is its proper end. */
function intactRecords(bytes: Uint8Array): { records: TypedMcapRecord[]; isCutOff: boolean } {
  const reader = new McapStreamReader();
  const records: TypedMcapRecord[] = [];
  reader.append(bytes);
  try {
    for (let record = reader.nextRecord(); record; record = reader.nextRecord()) records.push(record);
  } catch {
    // A power cut can leave anything after the last whole chunk.
  }
  return { records, isCutOff: !reader.done() };
}

function parseMessage(data: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(data));
  } catch {
    return undefined;
  }
}

export async function readLog(path: string): Promise<RunLog> {
  const name = basename(path);
  if ((await reading(path, (file) => stat(file))).size > MAX_LOG_BYTES) {
    throw new RefusalError('invalid-log', `${name} is over ${MAX_LOG_BYTES / 1e9} GB, the limit for a log.`);
  }
  const { records, isCutOff } = intactRecords(await reading(path, (file) => readFile(file)));

  const stamp = records
    .filter((record) => record.type === 'Metadata')
    .find((record) => record.name === LOG_FORMAT);
  if (!stamp) throw new RefusalError('invalid-log', `${name} is not a log that Footfall wrote.`);
  const version = Number(stamp.metadata.get('version'));
  if (version > LOG_VERSION) {
    throw new RefusalError(
      'newer-version',
      `${name} is ${LOG_FORMAT} version ${version}, and this Footfall reads up to ${LOG_VERSION}. Update Footfall to open it.`,
    );
  }

  const channels = records.filter((record) => record.type === 'Channel');
  const messages = records.filter((record) => record.type === 'Message');
  function all<Kind extends RecordKind>(kind: Kind): Records[Kind][] {
    const id = channels.find(({ topic }) => topic === topicOf(kind))?.id;
    return messages
      .filter(({ channelId }) => channelId === id)
      .map(({ data }) =>
        parseOrRefuse(
          RECORD_SCHEMAS[kind],
          parseMessage(data),
          'invalid-log',
          `A record on ${topicOf(kind)} in ${name}`,
        ),
      );
  }

  const briefings = all('briefing');
  if (briefings.length === 0)
    throw new RefusalError('invalid-log', `${name} ends before its mission is recorded.`);
  return {
    startedAt: stamp.metadata.get('startedAt') ?? '',
    briefings,
    frames: all('frame'),
    decisions: all('decision'),
    events: all('event'),
    vitals: all('vitals'),
    summary: all('summary').at(-1) ?? null,
    isCutOff,
  };
}
