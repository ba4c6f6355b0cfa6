import { InvalidArgumentError } from 'commander';
import type { DemPoint } from '#app/geometry/frames.ts';

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GRAVITY_MPS2 = { least: 1, most: 15 };

export function parseNumber(text: string): number {
  // Maps and documents often print a typographic minus.
  const plain = text.trim().replace('\u2212', '-');
  if (!DECIMAL.test(plain) || !Number.isFinite(Number(plain))) {
    throw new InvalidArgumentError('Expected a number with a decimal point, such as 0.5.');
  }
  return Number(plain);
}

export function parseInteger(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = parseNumber(text);
    if (!Number.isInteger(value) || value < least || value > most) {
      throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
    }
    return value;
  };
}

export function parseGravity(text: string): number {
  const { least, most } = GRAVITY_MPS2;
  const gravityMps2 = parseNumber(text);
  if (gravityMps2 >= least && gravityMps2 <= most) return gravityMps2;
  throw new InvalidArgumentError(`Expected ${least} to ${most} m/s², such as 1.62 for the Moon.`);
}

export function parsePoint(text: string): DemPoint {
  const parts = text.split(',');
  if (parts.length !== 2) {
    throw new InvalidArgumentError('Expected X,Y with decimal points, such as 12.5,-3.25.');
  }
  return { x: parseNumber(parts[0]), y: parseNumber(parts[1]) };
}

/** For an option that may be repeated. */
export function collectPoints(text: string, earlier: DemPoint[] = []): DemPoint[] {
  return [...earlier, parsePoint(text)];
}

/** Lets `--goal A B` mean `--goal A --goal B`. Left to the parser, a negative B would look like an option. */
export function repeatPointOptions(argv: string[]): string[] {
  let listed: string | undefined;
  return argv.flatMap((word, index) => {
    if (listed !== undefined && /^[-+\u2212]?[\d.]+\s*,/.test(word)) return [listed, word];
    listed = ['--goal', '--probe'].find((option) => argv[index - 1] === option);
    return [word];
  });
}
