import { basename } from 'node:path';
import { RefusalError, type RefusalReason } from '#app/refusal.ts';

/** By how a format has to be read. */
const MAX_SOURCE_CELLS = { whole: 1e8, 'in windows': 2e9 };
const QUOTED_CHARACTERS = 30;
const OF_CONTENTS: RefusalReason[] = ['not-a-dem', 'unsupported-dem', 'truncated-file', 'invalid-places'];

export const CROP_ADVICE = "Crop it to the mission's area, for example with gdal_translate -projwin";

/** `predicate` follows the file's name: "is empty." */
export function refuseFile(reason: RefusalReason, path: string, predicate: string): RefusalError {
  return new RefusalError(reason, `${basename(path)} ${predicate}`);
}

/** `advice` says what the file should have been. */
export function looksLikePicture(path: string, sign: string, advice: string): RefusalError {
  return new RefusalError('not-a-dem', `${basename(path)} ${sign}, like a picture. ${advice}`, {
    isPicture: true,
  });
}

export function damaged(path: string, detail: string): RefusalError {
  return refuseFile('truncated-file', path, `is truncated or damaged: ${detail}. Copy or export it again.`);
}

export function unsupported(path: string, predicate: string): RefusalError {
  return refuseFile('unsupported-dem', path, predicate);
}

export function holdsNoHeights(path: string): RefusalError {
  return refuseFile('not-a-dem', path, 'holds no heights: every cell is NoData. Check its export.');
}

/** A piece of a file, made short and printable. */
export function quoted(text: string): string {
  return JSON.stringify(text.slice(0, QUOTED_CHARACTERS));
}

/** Every reader passes a header's size through here before it allocates anything for it. */
export function checkSize(
  path: string,
  width: number,
  height: number,
  read: keyof typeof MAX_SOURCE_CELLS = 'whole',
): void {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0))
    throw damaged(path, `it gives its size as ${width} x ${height} cells`);
  if (width * height > MAX_SOURCE_CELLS[read]) {
    const limit = `the limit for its format is ${MAX_SOURCE_CELLS[read] / 1e6} million`;
    throw refuseFile('map-too-large', path, `has ${width} x ${height} cells; ${limit}. ${CROP_ADVICE}.`);
  }
}

/** Readers are shared, and each refuses as if the file were of its first kind. This gives those refusals another reason. */
export async function refusingAs<Value>(reason: RefusalReason, read: () => Promise<Value>): Promise<Value> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof RefusalError) || !OF_CONTENTS.includes(error.refusal.reason)) throw error;
    throw new RefusalError(reason, error.message);
  }
}
