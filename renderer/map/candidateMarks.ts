import type { Candidate } from '#app/planner/plan.ts';

/** In the order of drawing. The chosen one is drawn again in the overlay, above the route. */
export const MARKS = ['removed', 'eligible', 'chosen'] as const;
export type Mark = (typeof MARKS)[number];

export function markOf({ verdict, score }: Candidate): Mark {
  if (verdict === 'chosen') return 'chosen';
  return score ? 'eligible' : 'removed';
}

/** The rest have no place of their own on the map. */
export function isDrawn({ verdict }: Candidate): boolean {
  return verdict !== 'merged' && verdict !== 'off-map';
}
