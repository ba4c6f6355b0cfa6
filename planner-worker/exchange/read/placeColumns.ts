import { metresPerNamedUnit } from '../../dem/units.ts';
import { plainWords, type FeatureFile } from './features.ts';

/** The names of a position's two columns, the most trusted first. A name counts by any one of its words. */
const PAIRS: { x: RegExp; y: RegExp; positions?: FeatureFile['positions'] }[] = [
  // GIS programs give longitude and latitude these names too.
  { x: /\bx\b/, y: /\by\b/ },
  { x: /\beasting\b/, y: /\bnorthing\b/, positions: 'dem' },
  { x: /\b(lon|long|lng|longitude)\b/, y: /\b(lat|latitude)\b/, positions: 'degrees' },
  { x: /^(e|east)\b/, y: /^(n|north)\b/ },
];

export interface PlaceColumns extends Pick<FeatureFile, 'positions'> {
  x: number;
  y: number;
}

/** Nothing, if the row does not name both. */
export function findPlaceColumns(row: string[]): PlaceColumns | undefined {
  const names = row.map(plainWords);
  // The shortest, so that "x" wins over "x error".
  const columnOf = (pattern: RegExp): number =>
    names.indexOf(names.filter((name) => pattern.test(name)).sort((a, b) => a.length - b.length)[0]);
  return PAIRS.map(({ x, y, positions }) => ({ x: columnOf(x), y: columnOf(y), positions })).find(
    ({ x, y }) => x >= 0 && y >= 0 && x !== y,
  );
}

export function isPositionColumn(name: string): boolean {
  return PAIRS.some(({ x, y }) => x.test(plainWords(name)) || y.test(plainWords(name)));
}

/** The unit of length that a column's name gives, in metres. */
export function unitOfColumn(name: string): number | undefined {
  return plainWords(name).split(' ').map(metresPerNamedUnit).find(Boolean);
}

const NUMBER = String.raw`(\d+(?:[.,]\d+)?)`;
const ANGLE = new RegExp(
  String.raw`^([NSEW-])? ?${NUMBER} ?[°º]?(?: ?${NUMBER} ?['′’](?: ?${NUMBER} ?(?:["″”]|''))?)? ?([NSEW])?$`,
  'i',
);

/** Degrees as a receiver or a map shows them: 46°03'12.5"N, or W 3.25°. Nothing for other text, a plain number included. */
export function parseAngle(text: string, hemispheres: 'EW' | 'NS'): number | undefined {
  const parts = /[°ºNSEW]/i.test(text) ? ANGLE.exec(text) : null;
  if (!parts) return undefined;
  const [before = '', degrees, minutes = '0', seconds = '0', after = ''] = parts.slice(1) as (
    string | undefined
  )[];
  const sign = (before + after).toUpperCase();
  if (sign.length > 1 || (sign !== '-' && !hemispheres.includes(sign))) return undefined;
  const size = [degrees, minutes, seconds].reduce(
    (sum, part = '', place) => sum + Number(part.replace(',', '.')) / 60 ** place,
    0,
  );
  return /[-SW]/.test(sign) ? -size : size;
}
