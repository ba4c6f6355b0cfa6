import type { ReactElement } from 'react';
import { formatChance, formatDegrees, formatSeconds } from '#app/format.ts';
import { wrapRad } from '#app/geometry/angles.ts';
import { distanceM } from '#app/geometry/frames.ts';
import { groundLook } from '#app/planner/groundStyles.ts';
import type { ExplainedDecision } from '#app/planner/plan.ts';
import type { PathSource, PricedPath, RoadmapMove } from '#app/planner/roadmap.ts';
import { isUnresolvedAt } from '#app/terrain/terrain.ts';
import { useDocument } from '../state/document.ts';
import { Facts } from '../widgets/Facts.tsx';
import { Swatch } from '../widgets/Swatch.tsx';

const SOURCES: Record<PathSource, string> = {
  roadmap: 'The raw path is the roadmap’s cheapest.',
  vague: 'The raw path takes edges that only vague sampling opened.',
  field: 'The roadmap had no safe path, so the raw one is the field’s.',
};

function totalPrice({ moves }: PricedPath): string {
  return moves.reduce((sum, { price }) => sum + price, 0).toFixed(2);
}

/** One bar for each move of the window. Those that the next window plans again are faint, and cannot be picked. */
function CostBars({ window, step }: { window: RoadmapMove; step?: (by: number) => void }): ReactElement {
  const { optimised, moveIndex, committedMoves } = window;
  const most = Math.max(...optimised.moves.map(({ price }) => price));
  const heightOf = (cost: number): string => `${(100 * cost) / most}%`;
  return (
    <>
      <div className="cost-bars" role="group" aria-label="Cost of each move">
        {optimised.moves.map(({ effort, price }, index) => (
          <button
            key={index}
            type="button"
            aria-label={`Move ${index + 1}, cost ${price.toFixed(3)}`}
            aria-pressed={index === moveIndex}
            data-walked={index < committedMoves}
            disabled={!step || index >= committedMoves}
            onClick={() => step?.(index - moveIndex)}
          >
            <span data-part="risk" style={{ height: heightOf(price - effort) }} />
            <span data-part="effort" style={{ height: heightOf(effort) }} />
          </button>
        ))}
      </div>
      <p className="note cost-keys">
        0 to {most.toFixed(2)}: <span data-part="effort" /> time and energy <span data-part="risk" /> risk
      </p>
    </>
  );
}

/** One move of the roadmap navigator, and the window that it was planned in. `step` goes to another decision. */
export function MoveCard({
  decision,
  window,
  step,
}: {
  decision: ExplainedDecision;
  window: RoadmapMove;
  step?: (by: number) => void;
}): ReactElement {
  const { raw, optimised, moveIndex, source, isFinal, basis, opened } = window;
  const { timeS, energyJ, risk, price } = optimised.moves[moveIndex];
  const [from, to] = optimised.poses.slice(moveIndex);
  const turnRad = wrapRad(to.yawRad - from.yawRad);
  const isUnresolved = useDocument(({ terrain }) => isUnresolvedAt(terrain, decision.target));
  const look = groundLook(decision.leg.riskClass, isUnresolved);
  return (
    <div className="candidate-card" role="group" aria-label="Move">
      <h3>
        Move {moveIndex + 1} of {optimised.moves.length}, to {isFinal ? 'the goal' : 'a temporary goal'}
      </h3>
      <CostBars window={window} step={step} />
      <Facts
        facts={[
          [
            'Move',
            `${distanceM(from, to).toFixed(2)} m, ${formatDegrees(Math.abs(turnRad))} ${turnRad < 0 ? 'right' : 'left'}`,
          ],
          ['Cost', `${price.toFixed(3)}: ${formatSeconds(timeS)}, ${energyJ.toFixed(0)} J`],
          [
            'Risk',
            <>
              {formatChance(risk)} <Swatch look={look} /> {look.name}
            </>,
          ],
          ['Path’s cost', `${totalPrice(raw)} raw, ${totalPrice(optimised)} optimised`],
          ['Its objective', `${raw.objective.toFixed(2)} raw, ${optimised.objective.toFixed(2)} optimised`],
          opened.length > 0 && ['Opened edges', `${opened.length} near the path`],
          ['Priced by', basis === 'network' ? 'the pack’s network' : 'rules'],
        ]}
      />
      <p>{SOURCES[source]}</p>
    </div>
  );
}
