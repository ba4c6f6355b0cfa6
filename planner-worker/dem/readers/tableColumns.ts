import { unsupported } from '../faults.ts';
import type { StoredRaster } from '../storedRaster.ts';
import { metresPerNamedUnit } from '../units.ts';

/** For x, y and z. A name counts by any one of its words, so "POINT_X" and "Elevation (ft)" are known. */
const NAMES = [
  /^(x|e|east|easting|lon|long|lng|longitude)$/,
  /^(y|n|north|northing|lat|latitude)$/,
  /^(z|h|elev|elevation|height|alt|altitude)$/,
];
const DEGREES = /^(lon|long|lng|longitude|lat|latitude|deg|degrees)$/;
const DOWNWARDS = /^depth$/;

export interface Columns extends Pick<StoredRaster, 'crs' | 'coding'> {
  /** Of x, y and z. */
  indices: number[];
}

function wordsOf(name: string): string[] {
  return name.toLowerCase().match(/[a-z]+/g) ?? [];
}

/**
 * Finds x, y and z among a table's columns, and their units. `headings` are the rows above the numbers: a row of
 * names, perhaps with titles above it and units below. Three columns need no names.
 */
export function findColumns(path: string, headings: string[][], count: number): Columns {
  const named = (row: string[]): number[] =>
    NAMES.map((pattern) => {
      const isExact = (name: string): boolean => pattern.test(name.toLowerCase());
      const isLike = (name: string): boolean => wordsOf(name).some((word) => pattern.test(word));
      return row.some(isExact) ? row.findIndex(isExact) : row.findIndex(isLike);
    });
  const nameRow = headings.findLastIndex((row) => named(row).some((index) => index >= 0));
  const known = named(headings[nameRow] ?? []);
  const spare = count === 3 ? [0, 1, 2].filter((index) => !known.includes(index)) : [];
  const indices = known.map((index) => (index >= 0 ? index : (spare.shift() ?? -1)));
  if (indices.includes(-1) || new Set(indices).size < 3)
    throw unsupported(path, `has ${count} columns. Name those to use x, y and z in its first line.`);

  const [x, y, z] = indices.map((index) => headings.slice(nameRow).flatMap((row) => wordsOf(row[index])));
  if (z.some((word) => DOWNWARDS.test(word)))
    throw unsupported(
      path,
      'gives depths. Turn them into heights, which count upwards, in a column named z.',
    );
  const unitM = (words: string[]): number | undefined => words.map(metresPerNamedUnit).find(Boolean);
  return {
    indices,
    crs: {
      metresPerLocalUnit: unitM([...x, ...y]),
      metresPerHeightUnit: unitM(z),
      isDegrees: [...x, ...y].some((word) => DEGREES.test(word)) || undefined,
    },
    coding: {},
  };
}
