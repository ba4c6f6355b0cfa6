import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../testing/writeTiff.ts';
import { inspectDem } from '../inspectDem.ts';
import { openDem } from '../openDem.ts';

export const open = (path, options = {}) => openDem({ kind: 'file', path, ...options });

export const inspect = async (path, probes = [], options = {}) =>
  inspectDem(await open(path, options), probes);

/** Writes files by name into one folder, and gives the path of the first. */
export function writeFiles(files, folder = scratchFolder()) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return join(folder, Object.keys(files)[0]);
}

export const elevationsOf = async (files, options = {}) => [
  ...(await (await open(writeFiles(files), options)).readElevationsM()),
];
