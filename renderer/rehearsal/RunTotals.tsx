import { Check, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { RouteTotals } from '#app/planner/plan.ts';
import { formatDuration, formatEnergy, formatMetres } from '../text/format.ts';
import { OUTCOME_NAMES } from '../text/names.ts';
import { fileName } from '../text/paths.ts';
import { Facts, type Fact } from '../widgets/Facts.tsx';
import { EXACT_SEED, useIsStale, useRehearsals } from './rehearsal.ts';
import { usePlanOf } from './usePlanOf.ts';

const TOTALS: [name: string, key: keyof RouteTotals, format: (value: number) => string][] = [
  ['Length', 'lengthM', formatMetres],
  ['Time', 'timeS', formatDuration],
  ['Energy', 'energyJ', formatEnergy],
];

/** How the run on screen ended, beside what was planned. */
export function RunTotals(): ReactElement {
  const watched = useRehearsals((rehearsals) => rehearsals.watched);
  const isStale = useIsStale(watched?.setup);
  const plan = usePlanOf(watched?.setup);
  const run = watched?.run;
  const Icon = run?.outcome === 'arrived' ? Check : TriangleAlert;
  const outcome = run && (
    <span className="outcome" data-outcome={run.outcome}>
      <Icon size={15} /> {OUTCOME_NAMES[run.outcome]}
    </span>
  );
  const totals = TOTALS.map(([name, key, format]): Fact => [
    name,
    <>
      {run ? format(run[key]) : '–'} {plan && <span className="note">plan {format(plan[key])}</span>}
    </>,
  ]);
  const world = watched?.seed === EXACT_SEED ? 'exact DEM' : `seed ${watched?.seed ?? ''}`;
  return (
    <section className="totals" aria-label="Result" data-stale={isStale}>
      <Facts
        facts={[
          ['Outcome', outcome ?? '–'],
          ...totals,
          watched !== null && ['Run', `${fileName(watched.setup.controller)}, ${world}`],
        ]}
      />
    </section>
  );
}
