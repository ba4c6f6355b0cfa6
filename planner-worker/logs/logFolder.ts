import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { LOG_EXTENSION, type LogEntry } from '#app/mission/runLog.ts';
import { reading } from '#simulator/node/files.ts';

const MOST_NAME_CHARACTERS = 40;
const MOST_LISTED = 200;

export function logFolder(): string {
  return resolve(process.env.FOOTFALL_LOGS ?? join(homedir(), 'Footfall', 'logs'));
}

/** An unused path in the log folder. Names sort by time, and take only a mission name's letters and digits. */
export function newLogPath(kind: 'live' | 'rehearsal', missionName: string): string {
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  const words = missionName.slice(0, MOST_NAME_CHARACTERS).match(/[\p{L}\p{N}]+/gu) ?? [];
  const stem = join(logFolder(), [time, kind, ...words].join('-'));
  for (let copy = 1; ; copy++) {
    const path = `${stem}${copy === 1 ? '' : `-${copy}`}${LOG_EXTENSION}`;
    if (!existsSync(path)) return path;
  }
}

/** The newest logs in the log folder, newest first. */
export async function listLogs(): Promise<LogEntry[]> {
  const folder = logFolder();
  if (!existsSync(folder)) return [];
  const names = (await reading(folder, (path) => readdir(path))).filter((name) =>
    name.endsWith(LOG_EXTENSION),
  );
  const newest = names.sort().reverse().slice(0, MOST_LISTED);
  return Promise.all(
    newest.map(async (name) => {
      const path = join(folder, name);
      const { mtime, size } = await reading(path, (file) => stat(file));
      return { path, name, modifiedAt: mtime.toISOString(), sizeBytes: size };
    }),
  );
}
