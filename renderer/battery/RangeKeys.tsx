import type { ReactElement } from 'react';
import { formatCharge } from '#app/format.ts';
import { percentAfter } from '#app/planner/endurance.ts';
import { GROUND_STYLES } from '#app/planner/groundStyles.ts';
import { formatEnergy } from '#app/robot/battery.ts';
import { Entry, RampEntry } from '../map/hud/legendEntries.tsx';
import { timeRamp } from '../map/ramps.ts';
import { useDocument } from '../state/document.ts';
import { useResults } from '../state/results.ts';
import { OUT_OF_RANGE_STYLE, useRange } from './range.ts';

export function RangeLegend(): ReactElement {
  const battery = useDocument(({ mission }) => mission.battery);
  const hasStart = useDocument(({ mission }) => mission.start !== null);
  const range = useRange();
  if (!range) return <li>{hasStart ? 'Working out the range…' : 'The range needs a start.'}</li>;
  return (
    <>
      <RampEntry
        ramp={timeRamp}
        from={`Charge after going there and back ${formatCharge(battery.chargePercent)}`}
        to={formatCharge(percentAfter(battery, range.shownJ))}
      />
      {range.isLimited ? <Entry look={OUT_OF_RANGE_STYLE} /> : <li>All of it is in range</li>}
      <Entry look={{ ...GROUND_STYLES['no-room'], name: 'No way there and back' }} />
    </>
  );
}

/** For the cursor's read-out, under the range layer. */
export function RangeReading({ cell }: { cell: number }): ReactElement | null {
  const result = useResults(({ roundTrip }) => roundTrip);
  const energyJ = result?.value?.energyJ[cell] ?? Infinity;
  return energyJ < Infinity ? (
    <span data-stale={result?.isStale}>{formatEnergy(energyJ)} there and back</span>
  ) : null;
}
