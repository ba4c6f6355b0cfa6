import type { ReactElement } from 'react';
import { demToMap, type MapPoint } from '#app/geometry/frames.ts';
import { useDocument } from '../../state/document.ts';
import { useIsPlanMode } from '../../state/mode.ts';
import { useResults } from '../../state/results.ts';
import { useShownDecision } from '../../state/shownDecision.ts';
import { useHover, useView } from '../../state/view.ts';
import { useToScreen } from '../useSurface.ts';
import { dotsAt, drape, pathThrough } from './drape.ts';

export function Ring({
  at,
  label,
  radiusPx,
}: {
  at: MapPoint | undefined;
  label: string;
  radiusPx: number;
}): ReactElement | null {
  const toScreen = useToScreen();
  const centre = at && toScreen(at);
  if (!centre) return null;
  return (
    <g className="ring" role="img" aria-label={label} transform={`translate(${centre.join(' ')})`}>
      <circle r={radiusPx} />
      <circle r={radiusPx} />
    </g>
  );
}

/** Where the robot decides, the local goal that it takes, and the candidate that the inspector is explaining. */
export function DecisionHighlight(): ReactElement | null {
  const { decision, isStale } = useShownDecision();
  const isPlanMode = useIsPlanMode();
  const candidateIndex = useView((view) => view.candidateIndex);
  const toScreen = useToScreen();
  if (!decision || isStale) return null;
  const candidate = candidateIndex === null ? undefined : decision.candidates.at(candidateIndex);
  const target = toScreen(decision.target);
  return (
    <>
      {target && <circle className="local-goal" cx={target[0]} cy={target[1]} r={6} />}
      {candidate && (
        <path className="candidate-leg" d={pathThrough(drape([decision.from, candidate]), toScreen)} />
      )}
      {isPlanMode && <Ring at={decision.from} label="Place of the decision" radiusPx={4} />}
      <Ring at={candidate} label="Selected candidate" radiusPx={8} />
    </>
  );
}

export function HoverHighlight(): ReactElement {
  const route = useResults(({ plan }) => plan?.value?.route);
  const index = useHover(({ routeIndex }) => routeIndex);
  return <Ring at={index === null ? undefined : route?.at(index)} label="Hovered route point" radiusPx={6} />;
}

/** What blocks the way, and where a refused waypoint would be accepted. */
export function RefusalHighlight(): ReactElement | null {
  const refusal = useResults(({ plan }) => (plan?.isStale ? undefined : plan?.refusal));
  const frame = useDocument(({ terrain }) => terrain.frame);
  const toScreen = useToScreen();
  if (!refusal) return null;
  const { blockedAt = [], nearestValid } = refusal;
  const dots = dotsAt(blockedAt, toScreen);
  const first = blockedAt.length > 0 ? toScreen(blockedAt[0]) : null;
  return (
    <>
      {first && (
        <g className="blocked" role="img" aria-label="Blocking ground">
          <path d={dots} />
          <path d={dots} />
          <text x={first[0]} y={first[1]} dy="-1.2em">
            Blocked here
          </text>
        </g>
      )}
      <Ring at={nearestValid && demToMap(frame, nearestValid)} label="Nearest valid point" radiusPx={7} />
    </>
  );
}
