import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { EXPORT_FORMATS, formatOfSuffix, type ExportFormat } from '#app/exchange/exports.ts';
import { suffixOf } from '#app/host/fileTypes.ts';
import type { Mission } from '#app/mission/mission.ts';
import { RefusalError } from '#app/refusal.ts';
import { writeWhole } from '#simulator/node/files.ts';

export type SaveMode = 'replace' | 'keep-existing';

async function fileIdentity(path: string): Promise<string | undefined> {
  const stats = await stat(path, { bigint: true }).catch(() => undefined);
  return stats && `${stats.dev}:${stats.ino}`;
}

/** Refuses an output that is one of a mission's own files, or of some others, under whatever name. */
export async function protectInputs(
  output: string,
  { terrain, surfaces }: Mission,
  others: string[] = [],
): Promise<void> {
  const inputs = [terrain, ...surfaces].flatMap((part) => (part.kind === 'file' ? part.path : []));
  const [target, ...sources] = await Promise.all([output, ...inputs, ...others].map(fileIdentity));
  if (target !== undefined && sources.includes(target))
    throw new RefusalError(
      'invalid-input',
      `Writing ${output} would overwrite an input. Choose another name.`,
    );
}

/** Checks the path before any work is done, and then writes the file whole or not at all. */
export async function saveExport(
  { path, mode, format }: { path: string; mode: SaveMode; format: ExportFormat },
  mission: Mission,
  content: () => string | Uint8Array | Promise<string | Uint8Array>,
): Promise<'saved' | 'exists'> {
  const { name, suffixes } = EXPORT_FORMATS[format];
  if (formatOfSuffix(suffixOf(path)) !== format)
    throw new RefusalError('invalid-input', `For ${name}, the file's name must end in .${suffixes[0]}.`);
  await protectInputs(path, mission);
  if (mode === 'keep-existing' && existsSync(path)) return 'exists';
  await writeWhole(path, await content());
  return 'saved';
}
