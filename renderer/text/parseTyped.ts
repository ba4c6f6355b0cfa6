import { demToMap, type DemPoint } from '#app/geometry/frames.ts';
import { MAX_NAME_LENGTH } from '#app/host/calls.ts';
import { RefusalError } from '#app/refusal.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import type { Terrain } from '#app/terrain/terrain.ts';

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** A decimal comma or a thousands separator: nobody can tell. */
const AMBIGUOUS_COMMA = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const AXIS_LABELS: Record<string, { axis: 'x' | 'y'; sign: number } | undefined> = {
  ...Object.fromEntries(
    ['x', 'e', 'easting', 'lon', 'lng', 'longitude'].map((name) => [name, { axis: 'x', sign: 1 }]),
  ),
  ...Object.fromEntries(
    ['y', 'n', 'northing', 'lat', 'latitude'].map((name) => [name, { axis: 'y', sign: 1 }]),
  ),
  w: { axis: 'x', sign: -1 },
  s: { axis: 'y', sign: -1 },
};
const POINT_EXAMPLE = 'such as 12.5, -3.25';

function refuse(message: string): never {
  throw new RefusalError('invalid-input', message);
}

/** Full-width digits, hard spaces and typographic dashes, as they come out of documents. */
function plain(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[\u2212\u2013]/g, '-')
    .trim();
}

/** One number, with a decimal point or comma, and with or without its unit. */
export function parseTypedNumber(typed: string, unit = ''): number {
  const text = plain(typed);
  const digits = text.endsWith(unit) ? text.slice(0, text.length - unit.length).trim() : text;
  if (AMBIGUOUS_COMMA.test(digits)) {
    refuse(
      `“${digits}” could be ${digits.replace(',', '.')} or ${digits.replace(',', '')}. Type one of those.`,
    );
  }
  const value = Number(digits.replace(',', '.'));
  if (!DECIMAL.test(digits) || !Number.isFinite(value)) {
    refuse(digits === '' ? 'Type a number.' : `“${digits}” is not a number.`);
  }
  return value;
}

export function parseTypedAmount(typed: string, unit: string, most: number, least = 0): number {
  const value = parseTypedNumber(typed, unit);
  if (value < least || value > most) refuse(`Type a value from ${least} to ${`${most} ${unit}`.trim()}.`);
  return value;
}

export function parseTypedHeading(typed: string): number {
  return parseTypedNumber(typed, '°') % 360;
}

export function parseTypedName(typed: string): string {
  if (typed.length > MAX_NAME_LENGTH) refuse(`At most ${MAX_NAME_LENGTH} characters.`);
  return typed.trim();
}

/** Numbers and words. A comma is decimal only between digits, and only if something else parts the numbers. */
function tokensOf(text: string): string[] {
  const tokens = text.match(/[+-]?(\d+([.,]\d+)*\.?|\.\d+)(e[+-]\d+)?|[a-z]+|[^\s,;:=()[\]{}"°]/g) ?? [];
  const numberCount = tokens.filter((token) => /\d/.test(token)).length;
  return numberCount === 1 ? tokens.flatMap((token) => token.split(',')) : tokens;
}

/** A position as people paste it: "12.5, -3", "(12,5; -3)", two cells of a spreadsheet, "37.4° N 122.1° W". */
export function parseTypedPoint(typed: string, unit: string): DemPoint {
  const tokens = tokensOf(plain(typed).toLowerCase()).filter((token) => token !== unit);
  const numbers = tokens.filter((token) => /\d/.test(token));
  const labels = tokens
    .filter((token) => !numbers.includes(token))
    .map((word) =>
      Object.hasOwn(AXIS_LABELS, word)
        ? AXIS_LABELS[word]
        : refuse(`Cannot read “${word}”. Type x and y as decimal numbers in ${unit}, ${POINT_EXAMPLE}.`),
    );
  if (numbers.length !== 2) refuse(`Expected two numbers, ${POINT_EXAMPLE}, but found ${numbers.length}.`);
  const values = numbers.map((number) => parseTypedNumber(number));
  const [first, second] = labels;
  if (!first) return { x: values[0], y: values[1] };
  if (labels.length !== 2 || !second || first.axis === second.axis) {
    refuse('Label one number as x or east and the other as y or north, or label neither.');
  }
  if ([first, second].some(({ sign }, index) => sign < 0 && values[index] < 0)) {
    refuse('Use a minus sign, or W and S, but not both.');
  }
  const [a, b] = [first.sign * values[0], second.sign * values[1]];
  return first.axis === 'x' ? { x: a, y: b } : { x: b, y: a };
}

/** As `parseTypedPoint`, and notices a position that was typed with its northing or latitude first. */
export function parsePointOn(terrain: Terrain, typed: string): DemPoint {
  const isOnMap = (point: DemPoint): boolean => {
    const { xM, yM } = demToMap(terrain.frame, point);
    return cellAt(terrain, xM, yM) >= 0;
  };
  const { x, y } = parseTypedPoint(typed, terrain.coordinateUnit);
  if (!isOnMap({ x, y }) && isOnMap({ x: y, y: x })) {
    refuse(`That is off the map, but ${y}, ${x} is on it. The easting or longitude comes first.`);
  }
  return { x, y };
}
