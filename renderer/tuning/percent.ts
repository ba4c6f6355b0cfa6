import { scaleSqrt } from 'd3-scale';
import { significant } from '#app/format.ts';

export const PERCENT_TRAVEL = scaleSqrt([0, 100], [0, 1]);
/** Enough to drop the binary noise of moving a decimal point. */
const EXACT_DIGITS = 12;

export function toPercent(probability: number): number {
  return Number(significant(100 * probability, EXACT_DIGITS));
}

export function fromPercent(percent: number): number {
  return Number(significant(percent / 100, EXACT_DIGITS));
}
