import type { ReactElement } from 'react';
import { formatChance, formatMetres, formatSeconds } from '#app/format.ts';
import { distanceM } from '#app/geometry/frames.ts';
import { groundLook } from '#app/planner/groundStyles.ts';
import { LEG_OVERHEAD, type Candidate, type ExplainedDecision } from '#app/planner/plan.ts';
import { PLANNING_CELL_M } from '#app/terrain/heightGrid.ts';
import { isUnresolvedAt } from '#app/terrain/terrain.ts';
import { markOf } from '../map/candidateMarks.ts';
import { useDocument } from '../state/document.ts';
import { Facts, type Fact } from '../widgets/Facts.tsx';
import { Swatch } from '../widgets/Swatch.tsx';
import { SOURCE_NAMES, VERDICTS, whyItLost, whyItWon } from './explain.ts';

function costFacts({ leg, remaining, score }: Candidate): Fact[] {
  if (!leg || !remaining || !score) return [];
  const terms = [
    `${leg.costS.toFixed(2)} leg`,
    `${(LEG_OVERHEAD * remaining[score.admission].costS).toFixed(2)} onward`,
    ...(score.surchargeS > 0 ? [`${score.surchargeS.toFixed(2)} surcharge`] : []),
  ];
  return [
    ['Weighted cost', `${formatSeconds(score.costS)} at the ${score.admission} level`],
    ['Of which, in s', terms.join(' + ')],
  ];
}

/** One candidate of a decision: its fate in words, and its figures. Without one, the leg that was taken. */
export function CandidateCard({
  decision,
  candidate,
}: {
  decision: ExplainedDecision;
  candidate?: Candidate;
}): ReactElement {
  const terrain = useDocument((document) => document.terrain);
  const isTaken = !candidate || candidate.verdict === 'chosen';
  const leg = isTaken ? decision.leg : candidate.leg;
  const place = candidate ?? decision.target;
  const look = leg && groundLook(leg.riskClass, isUnresolvedAt(terrain, place));
  return (
    <div className="candidate-card" role="group" aria-label="Candidate">
      <h3>
        <span className="mark" data-mark={candidate ? markOf(candidate) : 'chosen'} />
        {VERDICTS[candidate?.verdict ?? 'chosen'].name}
      </h3>
      <p>{isTaken ? whyItWon(decision) : whyItLost(candidate, decision)}</p>
      <Facts
        facts={[
          candidate && ['Placed', SOURCE_NAMES[candidate.source]],
          [
            'Leg',
            [formatMetres(distanceM(decision.from, place)), leg && formatSeconds(leg.timeS)]
              .filter(Boolean)
              .join(', '),
          ],
          look && [
            'Class',
            <>
              <Swatch look={look} /> {look.name}
            </>,
          ],
          leg && ['Failure, contact', `${formatChance(leg.failure)}, ${formatChance(leg.contact)}`],
          ...(candidate ? costFacts(candidate) : []),
        ]}
      />
      {terrain.cellM > PLANNING_CELL_M && decision.candidates.length > 0 && (
        <p className="note">
          A large map is planned in stretches. “The goal” and “onward” here mean this stretch’s end.
        </p>
      )}
    </div>
  );
}
