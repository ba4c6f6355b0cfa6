import type { ExplainedDecision } from '#app/planner/plan.ts';
import { pause, usePlayback } from '../playback/playback.ts';
import { useIsPlanMode, useMode } from './mode.ts';
import { useResults } from './results.ts';
import { useView } from './view.ts';

function atPlayhead({
  recording,
  decisionIndex,
}: ReturnType<typeof usePlayback.getState>): ExplainedDecision | undefined {
  return recording?.decisions[decisionIndex];
}

/** The decision that the map and the inspector explain: the plan's in Plan, and elsewhere the run's. */
export function useShownDecision(): { decision: ExplainedDecision | undefined; isStale: boolean } {
  const planned = useResults(({ decision }) => decision);
  const walked = usePlayback(atPlayhead);
  return useIsPlanMode()
    ? { decision: planned?.value, isStale: planned?.isStale ?? false }
    : { decision: walked, isStale: false };
}

export function getShownDecision(): ExplainedDecision | undefined {
  return useMode.getState().mode === 'plan'
    ? useResults.getState().decision?.value
    : atPlayhead(usePlayback.getState());
}

/** A playing run would soon take the candidate away, so it pauses. */
export function selectCandidate(candidateIndex: number | null): void {
  if (candidateIndex !== null) pause();
  useView.setState({ candidateIndex });
}
