import type { ReactElement } from 'react';
import type { Candidate, CandidateVerdict } from '#app/planner/plan.ts';
import { markOf } from '../map/candidateMarks.ts';
import { selectCandidate } from '../state/shownDecision.ts';
import { VERDICTS } from './explain.ts';

/** How many candidates each rule removed. Pressing a row again and again walks through them. */
export function VerdictTally({
  candidates,
  shownIndex,
}: {
  candidates: Candidate[];
  shownIndex: number;
}): ReactElement {
  const rows = (Object.keys(VERDICTS) as CandidateVerdict[])
    .map((verdict) => ({
      verdict,
      indices: [...candidates.keys()].filter((index) => candidates[index].verdict === verdict),
    }))
    .filter(({ indices }) => indices.length > 0);
  return (
    <div className="tally" role="group" aria-label="Candidates by verdict">
      {rows.map(({ verdict, indices }) => {
        const place = indices.indexOf(shownIndex);
        return (
          <button
            key={verdict}
            type="button"
            aria-pressed={place >= 0}
            title="Show the next of these"
            onClick={() => selectCandidate(indices[(place + 1) % indices.length])}
          >
            <span className="mark" data-mark={markOf(candidates[indices[0]])} />
            {VERDICTS[verdict].name}
            <span className="dim">
              {place >= 0 && indices.length > 1 ? `${place + 1} of ${indices.length}` : indices.length}
            </span>
          </button>
        );
      })}
    </div>
  );
}
