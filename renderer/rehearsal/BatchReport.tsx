import { scaleLinear } from 'd3-scale';
import type { ReactElement } from 'react';
import { formatDuration, formatEnergy } from '#app/format.ts';
import { runStatistics, type RunStatistics, type Spread } from '#app/mission/runStatistics.ts';
import { paddedExtent } from '../charts/Chart.tsx';
import { Facts } from '../widgets/Facts.tsx';
import { FailureList } from './Failures.tsx';
import { useIsStale, type Batch } from './rehearsal.ts';
import { usePlanOf } from './usePlanOf.ts';

/** Runs that agree within this share of their median are drawn as the tight bunch that they are. */
const LEAST_SPAN_SHARE = 0.1;

function percent(share: number): string {
  return `${100 * share}%`;
}

/** The rate rounds down and its interval outwards, so that neither promises more than was seen. */
function ArrivalRate({ arrived, episodes, arrivalInterval: { low, high } }: RunStatistics): ReactElement {
  return (
    <div className="figure" role="group" aria-label="Arrival rate">
      <h3>
        Arrived {arrived} of {episodes} <strong>{Math.floor((100 * arrived) / episodes)} %</strong>
      </h3>
      <svg className="strip">
        <line className="rule" x2="100%" y1="50%" y2="50%" />
        <rect x={percent(low)} width={percent(high - low)} y="15%" height="70%" rx={2} />
        <circle className="estimate" cx={percent(arrived / episodes)} cy="50%" r={3.5} />
      </svg>
      <p className="note">
        95 % interval: {Math.floor(100 * low)} to {Math.ceil(100 * high)} %
      </p>
    </div>
  );
}

interface SpreadProps {
  name: string;
  spread: Spread;
  values: number[];
  planned: number | undefined;
  format: (value: number) => string;
}

/** A dot for each arrival, beside the plan's figure. */
function SpreadStrip({ name, spread, values, planned, format }: SpreadProps): ReactElement {
  const extent = paddedExtent([...values, planned ?? spread.median], LEAST_SPAN_SHARE * spread.median);
  const share = scaleLinear(extent, [0, 1]);
  const at = (value: number): string => percent(share(value));
  return (
    <div className="figure" role="group" aria-label={`${name} of the arrivals`}>
      <h3>
        {name}, median <strong>{format(spread.median)}</strong>
      </h3>
      <svg className="strip">
        <line className="rule" x2="100%" y1="50%" y2="50%" />
        <rect
          x={at(spread.low)}
          width={percent(share(spread.high) - share(spread.low))}
          y="15%"
          height="70%"
          rx={2}
        />
        {values.map((value, index) => (
          <circle key={index} cx={at(value)} cy="50%" r={2} />
        ))}
        {planned !== undefined && <line className="planned" x1={at(planned)} x2={at(planned)} y2="100%" />}
      </svg>
      <p className="note">
        90 % within {format(spread.low)} to {format(spread.high)}
      </p>
      {planned !== undefined && (
        <p className="note">
          <span className="tick-key" /> Planned {format(planned)}
        </p>
      )}
    </div>
  );
}

export function BatchReport({ batch: { setup, runs, count, isRunning } }: { batch: Batch }): ReactElement {
  const isStale = useIsStale(setup);
  const plan = usePlanOf(setup);
  const statistics = runStatistics(runs);
  const arrivals = runs.filter(({ outcome }) => outcome === 'arrived');
  const strip = (
    name: string,
    key: 'timeS' | 'energyJ',
    format: SpreadProps['format'],
  ): ReactElement | null =>
    statistics[key] && (
      <SpreadStrip
        name={name}
        spread={statistics[key]}
        values={arrivals.map((run) => run[key])}
        planned={plan?.[key]}
        format={format}
      />
    );
  return (
    <div className="batch-report" data-stale={isStale}>
      {!isRunning && runs.length < count && (
        <p className="note">
          Stopped after {runs.length} of {count} runs.
        </p>
      )}
      <ArrivalRate {...statistics} />
      {strip('Time', 'timeS', formatDuration)}
      {strip('Energy', 'energyJ', formatEnergy)}
      {arrivals.length > 0 && (
        <Facts
          facts={[['Non-foot contact', `${statistics.nonFootContacts} of ${arrivals.length} arrivals`]]}
        />
      )}
      <FailureList />
    </div>
  );
}
