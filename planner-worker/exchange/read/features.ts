import type { DemPoint } from '#app/geometry/frames.ts';
import type { RefusalError } from '#app/refusal.ts';
import { fileBytes } from '../../dem/demFiles.ts';
import { refuseFile } from '../../dem/faults.ts';

/** What the readers of every format give: shapes in the file's own numbers, with what the file says of each. */
export interface Feature {
  /** A "point" has one ring of one position, a "line" one ring, and an "area" its outline and then its holes. */
  shape: 'point' | 'line' | 'area';
  rings: DemPoint[][];
  properties: Record<string, unknown>;
  /** For messages: "feature 3", "line 12". */
  where: string;
}

export interface FeatureFile {
  path: string;
  features: Feature[];
  /** What its format or its column names make of the positions. Unless they say, it is whichever fits the map. */
  positions?: 'degrees' | 'dem';
  /** The coordinate system that it names. */
  crsName?: string;
  notes?: string[];
}

/** `predicate` follows the file's name. */
export function refusePlaces(path: string, predicate: string): RefusalError {
  return refuseFile('invalid-places', path, predicate);
}

export async function checkBytes(path: string, mostBytes: number, bytes?: number): Promise<void> {
  if ((bytes ?? (await fileBytes(path))) > mostBytes)
    throw refusePlaces(path, `is over the limit of ${mostBytes / 1e6} MB. Clip it to the mission's area.`);
}

/** "Wait (s)", "wait_s" and "waitS" all give "wait s". */
export function plainWords(text: string): string {
  const parted = text
    .normalize('NFKC')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase();
  return (parted.match(/[\p{L}\d]+/gu) ?? []).join(' ');
}
