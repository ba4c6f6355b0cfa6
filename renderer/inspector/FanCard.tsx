import { Fragment, type ReactElement } from 'react';
import { formatMetres, formatSeconds, formatVelocity } from '#app/format.ts';
import {
  totalS,
  type Fan,
  type Handover,
  type Ray,
  type RayStop,
  type RayVerdict,
} from '#app/planner/fan.ts';
import type { ExplainedDecision } from '#app/planner/plan.ts';
import { rayColours, shownRayIndex } from '../map/rayLooks.ts';
import { selectCandidate } from '../state/shownDecision.ts';
import { useView } from '../state/view.ts';
import { Facts, type Fact } from '../widgets/Facts.tsx';
import { whyItWon } from './explain.ts';

const VERDICTS: Record<Exclude<RayVerdict, 'chosen'>, { name: string; reason: string }> = {
  costlier: { name: 'Costlier', reason: 'It leads on, but another choice is at least as good.' },
  'no-progress': { name: 'No progress', reason: 'It ends with no less to go than the robot has now.' },
  'no-route': { name: 'No route after it', reason: 'The field does not connect its end to the goal.' },
  'too-short': { name: 'Too short', reason: 'Too little of it is left, with room to stop.' },
};

const STOPS: Record<RayStop, string> = {
  range: 'or more',
  closed: 'to closed ground',
  unadmitted: 'to riskier ground',
  seen: 'to a seen obstacle',
};

const HANDOVER_NOTES: Record<Handover, string> = {
  loop: 'The rays went round without getting nearer, so this leg is the tiered navigator’s.',
  'no-ray': 'No ray led on, so this leg is the tiered navigator’s.',
};

export function HandoverNote({ handover }: { handover: Handover }): ReactElement {
  return <p className="note">{HANDOVER_NOTES[handover]}</p>;
}

function rayFacts({
  velocity,
  freeM,
  stop,
  weightedRangeM,
  usableM,
  timeS,
  energyJ,
  score,
}: Ray): (Fact | undefined)[] {
  return [
    ['Motion', formatVelocity(velocity)],
    ['Free range', `${formatMetres(freeM)} ${STOPS[stop]}`],
    ['Weighted range', formatMetres(weightedRangeM)],
    ['Usable', `${formatMetres(usableM)}, ${formatSeconds(timeS)}, ${energyJ.toFixed(0)} J`],
    score && ['Score', formatSeconds(totalS(score))],
    score && [
      'Of which',
      `${score.effortS.toFixed(2)} ray + ${score.onwardS.toFixed(2)} onward + ${score.penaltyS.toFixed(2)}`,
    ],
  ];
}

/** The rays by index, as the robot sees them: a row for each speed, the fastest first, from left to right. */
function rowsOf({ rays }: Fan): [number, number[]][] {
  const speedsMps = [...new Set(rays.map(({ velocity }) => velocity.forwardMps))];
  return speedsMps.map((speedMps) => [
    speedMps,
    [...rays.keys()]
      .filter((index) => rays[index].velocity.forwardMps === speedMps)
      .sort((a, b) => rays[b].velocity.yawRateRadps - rays[a].velocity.yawRateRadps),
  ]);
}

/** One ray of a fan with its figures, and all of them as a grid to pick from. */
export function FanCard({ decision, fan }: { decision: ExplainedDecision; fan: Fan }): ReactElement {
  const shown = shownRayIndex(
    fan,
    useView((view) => view.candidateIndex),
  );
  const ray = shown < 0 ? undefined : fan.rays[shown];
  const colours = rayColours(fan);
  const { name, reason } =
    ray && ray.verdict !== 'chosen'
      ? VERDICTS[ray.verdict]
      : { name: ray ? 'Chosen' : 'Turning in place', reason: whyItWon(decision) };
  return (
    <>
      <div className="candidate-card" role="group" aria-label="Ray">
        <h3>{name}</h3>
        <p>{reason}</p>
        {ray && <Facts facts={rayFacts(ray)} />}
      </div>
      <div className="ray-grid" role="group" aria-label="Rays by speed and turn">
        {rowsOf(fan).map(([speedMps, indices], row) => (
          <Fragment key={row}>
            <span className="dim">{speedMps.toFixed(2)} m/s</span>
            {indices.map((index) => (
              <button
                key={index}
                type="button"
                aria-label={formatVelocity(fan.rays[index].velocity)}
                aria-pressed={index === shown}
                style={{ background: colours[index] }}
                onClick={() => selectCandidate(index)}
              />
            ))}
          </Fragment>
        ))}
        <span className="ray-sides dim">
          <span>left</span>
          <span>ahead</span>
          <span>right</span>
        </span>
      </div>
    </>
  );
}
