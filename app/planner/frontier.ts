import { indexOfLeast } from '../geometry/scalars.ts';
import type { Frontier } from './plan.ts';

/** The point that stands for a mission's λ. */
export function nearestIndex({ points }: Frontier, lambda: number): number {
  return indexOfLeast(points, (point) => Math.abs(point.lambda - lambda));
}
