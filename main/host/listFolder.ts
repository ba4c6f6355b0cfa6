import { readdir, stat } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import type { FolderListing } from '#app/host/calls.ts';
import { reading } from '#simulator/node/files.ts';

async function leadsToFolder(link: string): Promise<boolean> {
  const target = await stat(link).catch(() => undefined);
  return target?.isDirectory() ?? false;
}

/** Folders first, then files, without the hidden ones. */
export async function listFolder(given: string): Promise<FolderListing> {
  const path = resolve(given);
  const found = await reading(path, (folder) => readdir(folder, { withFileTypes: true }));
  const entries = await Promise.all(
    found
      .filter(({ name }) => !name.startsWith('.'))
      .map(async (entry) => ({
        name: entry.name,
        isFolder: entry.isSymbolicLink() ? await leadsToFolder(join(path, entry.name)) : entry.isDirectory(),
      })),
  );
  entries.sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || a.name.localeCompare(b.name));
  return { path: join(path, sep), parent: dirname(path) === path ? null : dirname(path), entries };
}
