import { ChevronLeft, ChevronRight, ZoomIn } from 'lucide-react';
import type { ReactElement } from 'react';
import { Box3 } from 'three';
import type { ExplainedDecision, Plan } from '#app/planner/plan.ts';
import { frameBox } from '../map/camera.ts';
import { onSurface } from '../map/surface.ts';
import { useSurface } from '../map/useSurface.ts';
import { selectDecision, shownDecisionIndex, useResults } from '../state/results.ts';
import { useView } from '../state/view.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { CandidateCard } from './CandidateCard.tsx';
import { VerdictTally } from './VerdictTally.tsx';

/** Takes in the nearer candidates of a decision. */
const CLOSE_UP_RADIUS_M = 4;

function Stepper({ plan }: { plan: Plan }): ReactElement {
  const index = useView(({ decisionIndex }) => shownDecisionIndex(plan, decisionIndex));
  const surface = useSurface();
  const count = plan.decisions.length;
  const zoom = (): void =>
    frameBox(
      new Box3()
        .expandByPoint(onSurface(surface, plan.decisions[index].from))
        .expandByScalar(CLOSE_UP_RADIUS_M),
    );
  return (
    <div className="stepper">
      <IconButton
        label="Previous decision"
        icon={ChevronLeft}
        disabled={index === 0}
        onClick={() => selectDecision(plan, index - 1)}
      />
      Decision {index + 1} of {count}
      <IconButton
        label="Next decision"
        icon={ChevronRight}
        disabled={index === count - 1}
        onClick={() => selectDecision(plan, index + 1)}
      />
      <IconButton label="Zoom to this decision" icon={ZoomIn} onClick={zoom} />
    </div>
  );
}

function Explanation({ decision }: { decision: ExplainedDecision }): ReactElement {
  const { candidates } = decision;
  const shownIndex =
    useView((view) => view.candidateIndex) ?? candidates.findIndex(({ verdict }) => verdict === 'chosen');
  return (
    <>
      <CandidateCard decision={decision} candidate={candidates[shownIndex]} />
      <VerdictTally candidates={candidates} shownIndex={shownIndex} />
    </>
  );
}

export function InspectorSection(): ReactElement {
  const plan = useResults((results) => results.plan?.value);
  const decision = useResults((results) => results.decision);
  const hasDecisions = plan !== undefined && plan.decisions.length > 0;
  return (
    <Section title="Inspector" aside={hasDecisions && <Stepper plan={plan} />}>
      {decision?.value ? (
        <div data-stale={decision.isStale}>
          <Explanation decision={decision.value} />
        </div>
      ) : (
        <p className="note">
          A route is a chain of decisions. Once there is one, click it to see which local goal won there, and
          why.
        </p>
      )}
    </Section>
  );
}
