import { Check, TriangleAlert } from 'lucide-react';
import { formatDuration, formatEnergy, formatMetres } from '#app/format.ts';
import type { Outcome } from '#app/mission/run.ts';
import type { RouteTotals } from '#app/planner/plan.ts';
import { OUTCOME_NAMES } from '../text/names.ts';
import type { Fact } from '../widgets/Facts.tsx';

const TOTALS: [name: string, key: keyof RouteTotals, format: (value: number) => string][] = [
  ['Length', 'lengthM', formatMetres],
  ['Time', 'timeS', formatDuration],
  ['Energy', 'energyJ', formatEnergy],
];

export function outcomeFact(outcome: Outcome | undefined, otherwise = '–'): Fact {
  if (!outcome) return ['Outcome', otherwise];
  const Icon = outcome === 'arrived' ? Check : TriangleAlert;
  return [
    'Outcome',
    <span className="outcome" data-outcome={outcome}>
      <Icon size={15} /> {OUTCOME_NAMES[outcome]}
    </span>,
  ];
}

/** What a run took, beside what was planned. */
export function totalFacts(actual: RouteTotals | undefined, plan: RouteTotals | undefined): Fact[] {
  return TOTALS.map(([name, key, format]) => [
    name,
    <>
      {actual ? format(actual[key]) : '–'} {plan && <span className="note">plan {format(plan[key])}</span>}
    </>,
  ]);
}
