import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { reading, readText } from '#simulator/node/files.ts';
import { refuseFile } from './faults.ts';

/** For files that are read whole. No string can be much longer. */
const MAX_WHOLE_FILE_BYTES = 500e6;

export async function fileBytes(path: string): Promise<number> {
  return (await reading(path, (file) => stat(file))).size;
}

/** Gives fewer bytes than asked for where the file ends, so no header can make it allocate more than is there. */
type ReadBytes = (offset: number, length: number) => Buffer<ArrayBuffer>;

/** Holds a file open for the length of one call. Reads are synchronous, since a window takes thousands of them. */
export function withFile<Value>(path: string, use: (read: ReadBytes) => Value): Promise<Value> {
  return reading(path, () => {
    const descriptor = openSync(path, 'r');
    try {
      const { size } = fstatSync(descriptor);
      return Promise.resolve(
        use((offset, length) => {
          const bytes = Buffer.alloc(Math.max(0, Math.min(length, size - offset)));
          readSync(descriptor, bytes, 0, bytes.length, Math.min(offset, size));
          return bytes;
        }),
      );
    } finally {
      closeSync(descriptor);
    }
  });
}

export function readBytes(path: string, offset: number, length: number): Promise<Buffer<ArrayBuffer>> {
  return withFile(path, (read) => read(offset, length));
}

async function checkWholeSize(path: string): Promise<void> {
  if ((await fileBytes(path)) <= MAX_WHOLE_FILE_BYTES) return;
  const advice = "Crop it to the mission's area, or save it as GeoTIFF";
  throw refuseFile('map-too-large', path, `is over the limit of 500 MB for its format. ${advice}.`);
}

export async function readWholeBytes(path: string): Promise<Buffer<ArrayBuffer>> {
  await checkWholeSize(path);
  return readBytes(path, 0, Infinity);
}

export async function readWholeText(path: string): Promise<string> {
  await checkWholeSize(path);
  return readText(path);
}

/** The first of some names that lies in a file's own folder. Archives and labels seldom agree on letter case. */
export async function findBeside(path: string, names: string[]): Promise<string | undefined> {
  const folder = dirname(path);
  const entries = await reading(folder, (each) => readdir(each));
  const found = names
    .flatMap((name) => [
      ...entries.filter((entry) => entry === name),
      ...entries.filter((entry) => entry.toLowerCase() === name.toLowerCase()),
    ])
    .at(0);
  return found && join(folder, found);
}

/** A file of the same name with one of these endings. */
export function findSidecar(path: string, endings: string[]): Promise<string | undefined> {
  const { name } = parse(path);
  return findBeside(
    path,
    endings.map((ending) => name + ending),
  );
}

const COMPANION_ENDINGS = /\.(prj|wld|[a-z]{2,4}w|aux\.xml|lbl|img|cub)$/i;

/** Changes whenever a DEM does, or a file of the same name that may be read with it. */
export async function demStamp(path: string): Promise<string> {
  const { name, base } = parse(path);
  const stem = `${name.toLowerCase()}.`;
  const beside = await readdir(dirname(path)).catch(() => []);
  const companions = beside.filter(
    (file) => file !== base && file.toLowerCase().startsWith(stem) && COMPANION_ENDINGS.test(file),
  );
  const paths = [path, ...companions.map((file) => join(dirname(path), file))];
  const stats = await Promise.all(paths.map((file) => reading(file, (at) => stat(at))));
  return stats.map(({ mtimeMs, size }) => `${mtimeMs}:${size}`).join();
}
