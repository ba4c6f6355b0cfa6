import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { writeFile } from 'atomically';
import { errorMessage, RefusalError, type RefusalReason } from '#app/refusal.ts';

const SYSTEM_FAULTS: Record<string, string | undefined> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of its path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the disk takes no file that large',
};
/** Long enough for a virus scanner to let go of a file, and short enough to hear soon of a read-only folder. */
const RETRYING_MS = 1500;

export function systemFault(error: unknown): string {
  return SYSTEM_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? errorMessage(error);
}

/** Runs a file operation, and turns its failure into a refusal that names the file. */
export async function reading<Value>(path: string, read: (path: string) => Promise<Value>): Promise<Value> {
  try {
    return await read(path);
  } catch (error) {
    throw new RefusalError('file-unreadable', `Cannot read ${path}: ${systemFault(error)}.`);
  }
}

export async function readText(path: string): Promise<string> {
  return new TextDecoder().decode(await reading(path, (file) => readFile(file)));
}

export async function readJson(path: string, reason: RefusalReason): Promise<unknown> {
  const text = await readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new RefusalError(reason, `${basename(path)} is not valid JSON in UTF-8: ${errorMessage(error)}.`);
  }
}

/** Replaces a file in one step: on any failure the old one stays whole. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  try {
    // Only as a stream: given the bytes, the library takes a short write to a nearly full disk for a whole one.
    await writeFile(path, Readable.from([Buffer.from(content)]), { timeout: RETRYING_MS });
  } catch (error) {
    throw new RefusalError(
      'file-unwritable',
      `Cannot write ${path}: ${systemFault(error)}. Nothing was changed.`,
    );
  }
}

export async function writeJson(path: string, value: unknown): Promise<void> {
  await writeWhole(path, `${JSON.stringify(value, null, 2)}\n`);
}

export function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}
