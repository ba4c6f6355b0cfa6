import { Footprints, X } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { formatMetres } from '#app/format.ts';
import type { RunSummary } from '#app/mission/run.ts';
import type { Frontier, RouteTotals } from '#app/planner/plan.ts';
import { toWattHours } from '#app/robot/battery.ts';
import { OUTCOME_NAMES } from '../text/names.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { cancelFrontierRehearsal, rehearseFrontier, type FrontierRehearsal } from './frontierRehearsal.ts';

export function RehearseFrontierButton({
  frontier,
  rehearsal,
}: {
  /** Absent until it is complete. */
  frontier: Frontier | undefined;
  rehearsal: FrontierRehearsal | undefined;
}): ReactElement {
  const isOutdated = rehearsal === undefined;
  // After an edit, what is still being walked would never be shown.
  useEffect(() => (isOutdated ? cancelFrontierRehearsal() : undefined), [isOutdated]);
  return rehearsal?.underWay ? (
    <IconButton label="Stop rehearsing the frontier" icon={X} onClick={cancelFrontierRehearsal} />
  ) : (
    <IconButton
      label="Rehearse each point"
      icon={Footprints}
      disabled={!frontier}
      onClick={() => frontier && void rehearseFrontier(frontier)}
    />
  );
}

function Figures({ lengthM, timeS, energyJ }: RouteTotals): ReactElement {
  return (
    <>
      <td>{formatMetres(lengthM)}</td>
      <td>{timeS.toFixed(1)} s</td>
      <td>{toWattHours(energyJ).toFixed(2)} Wh</td>
      <td>{lengthM > 0 ? ((1000 * toWattHours(energyJ)) / lengthM).toFixed(1) : '–'} Wh/km</td>
    </>
  );
}

/** One point of the frontier, as predicted and as walked. It is the chart's key too. */
export function PointFigures({ point, run }: { point: RouteTotals; run?: RunSummary }): ReactElement {
  return (
    <table className="point-figures" aria-label="Predicted and rehearsed">
      <tbody>
        <tr>
          <th scope="row">● Predicted</th>
          <Figures {...point} />
        </tr>
        <tr>
          <th scope="row">◇ Rehearsed</th>
          {run?.outcome === 'arrived' ? (
            <Figures {...run} />
          ) : (
            <td colSpan={4}>
              {run ? `${OUTCOME_NAMES[run.outcome]}, after ${formatMetres(run.lengthM)}` : 'Not walked yet'}
            </td>
          )}
        </tr>
      </tbody>
    </table>
  );
}
