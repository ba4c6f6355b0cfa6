import type { Plan } from '#app/planner/plan.ts';
import { useResults } from '../state/results.ts';
import { useIsStale, type Setup } from './rehearsal.ts';

/** The plan to compare a rehearsal with: none once the two are of different missions. */
export function usePlanOf(setup: Setup | undefined): Plan | undefined {
  const isStale = useIsStale(setup);
  return useResults(({ plan }) => (isStale || plan?.isStale ? undefined : plan?.value));
}
