import { ChevronLeft, ChevronRight, ZoomIn } from 'lucide-react';
import type { ReactElement } from 'react';
import { Box3 } from 'three';
import type { Decision, ExplainedDecision } from '#app/planner/plan.ts';
import { frameBox } from '../map/camera.ts';
import { onSurface } from '../map/surface.ts';
import { useSurface } from '../map/useSurface.ts';
import { pauseAtFrame, usePlayback } from '../playback/playback.ts';
import { MoveCard } from '../roadmap/MoveCard.tsx';
import { selectDecision, shownDecisionIndex, useResults } from '../state/results.ts';
import { useShownDecision } from '../state/shownDecision.ts';
import { useView } from '../state/view.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { CandidateCard } from './CandidateCard.tsx';
import { FanCard, HandoverNote } from './FanCard.tsx';
import { VerdictTally } from './VerdictTally.tsx';

/** Takes in the nearer candidates of a decision. */
const CLOSE_UP_RADIUS_M = 4;
/** With more decisions than this, their numbers leave no room for the word. */
const ROOMY_COUNT = 100;

interface Chain {
  decisions: Decision[];
  index: number;
  select: (index: number) => void;
}

function Stepper({ decisions, index, select }: Chain): ReactElement {
  const surface = useSurface();
  const count = decisions.length;
  const zoom = (): void =>
    frameBox(
      new Box3().expandByPoint(onSurface(surface, decisions[index].from)).expandByScalar(CLOSE_UP_RADIUS_M),
    );
  return (
    <div className="stepper">
      <IconButton
        label="Previous decision"
        icon={ChevronLeft}
        disabled={index === 0}
        onClick={() => select(index - 1)}
      />
      {count < ROOMY_COUNT && 'Decision '}
      {index + 1} of {count}
      <IconButton
        label="Next decision"
        icon={ChevronRight}
        disabled={index === count - 1}
        onClick={() => select(index + 1)}
      />
      <IconButton label="Zoom to this decision" icon={ZoomIn} onClick={zoom} />
    </div>
  );
}

function Explanation({ decision, chain }: { decision: ExplainedDecision; chain?: Chain }): ReactElement {
  const { candidates } = decision;
  const shownIndex =
    useView((view) => view.candidateIndex) ?? candidates.findIndex(({ verdict }) => verdict === 'chosen');
  if (decision.fan) return <FanCard decision={decision} fan={decision.fan} />;
  if (decision.roadmap) {
    const step = chain && ((by: number): void => chain.select(chain.index + by));
    return <MoveCard decision={decision} window={decision.roadmap} step={step} />;
  }
  return (
    <>
      {decision.handover && <HandoverNote handover={decision.handover} />}
      <CandidateCard decision={decision} candidate={candidates[shownIndex]} />
      <VerdictTally candidates={candidates} shownIndex={shownIndex} />
    </>
  );
}

function InspectorSection({
  chain,
  whenEmpty,
}: {
  chain: Chain | undefined;
  whenEmpty: string;
}): ReactElement {
  const { decision, isStale } = useShownDecision();
  return (
    <Section title="Inspector" aside={chain?.decisions[chain.index] && <Stepper {...chain} />}>
      {decision ? (
        <div data-stale={isStale}>
          <Explanation decision={decision} chain={chain} />
        </div>
      ) : (
        <p className="note">{whenEmpty}</p>
      )}
    </Section>
  );
}

export function PlanInspector(): ReactElement {
  const plan = useResults((results) => results.plan?.value);
  const chosen = useView(({ decisionIndex }) => decisionIndex);
  return (
    <InspectorSection
      chain={
        plan && {
          decisions: plan.decisions,
          index: shownDecisionIndex(plan, chosen),
          select: (index) => selectDecision(plan, index),
        }
      }
      whenEmpty="A route is a chain of decisions. Once there is one, click it to see what the navigator chose there, and why."
    />
  );
}

export function LiveInspector(): ReactElement {
  return (
    <InspectorSection
      chain={undefined}
      whenEmpty="While the robot walks, its latest decision is explained here."
    />
  );
}

export function RunInspector(): ReactElement {
  const recording = usePlayback((playback) => playback.recording);
  const index = usePlayback(({ decisionIndex }) => decisionIndex);
  const select = (wanted: number): void =>
    pauseAtFrame(recording?.frames.findIndex(({ decisionIndex }) => decisionIndex >= wanted) ?? -1);
  return (
    <InspectorSection
      chain={recording ? { decisions: recording.decisions, index, select } : undefined}
      whenEmpty="The robot decides afresh from wherever it finds itself. Each decision of a run is explained here."
    />
  );
}
