import type { ReactElement } from 'react';
import { formatChance, formatDuration, formatEnergy, formatMetres } from '#app/format.ts';
import { GROUND_STYLES, groundLook } from '#app/planner/groundStyles.ts';
import type { Plan } from '#app/planner/plan.ts';
import { chargeFact } from '../battery/chargeFact.tsx';
import { useEndurance } from '../battery/useEndurance.ts';
import { GravityNote } from '../packs/gravity.tsx';
import { useDocument } from '../state/document.ts';
import { useResults } from '../state/results.ts';
import { LEVEL_NAMES } from '../text/names.ts';
import { Facts, type Fact } from '../widgets/Facts.tsx';
import { Swatch } from '../widgets/Swatch.tsx';

const NO_PLAN = ['Length', 'Time', 'Energy', 'Admission', 'Arrival chance'].map((name): Fact => [name, '–']);

function totalsOf(plan: Plan, charge: Fact | false): (Fact | false)[] {
  const isUnresolved = plan.unresolvedM > 0;
  const look = isUnresolved ? groundLook(plan.admission, true) : GROUND_STYLES[plan.admission];
  return [
    ['Length', formatMetres(plan.lengthM)],
    ['Time', formatDuration(plan.timeS)],
    ['Energy', formatEnergy(plan.energyJ)],
    charge,
    plan.raisedLambda !== undefined && ['λ raised to', plan.raisedLambda],
    [
      'Admission',
      <>
        <Swatch look={look} /> {LEVEL_NAMES[plan.admission]}
        {isUnresolved && ', unresolved'}
      </>,
    ],
    [isUnresolved ? 'Arrival, rocks unseen' : 'Arrival chance', formatChance(plan.arrivalProbability)],
    plan.highRiskM > 0 && ['High risk', formatMetres(plan.highRiskM)],
    isUnresolved && ['Unresolved', formatMetres(plan.unresolvedM)],
  ];
}

export function Totals(): ReactElement {
  const plan = useResults((results) => results.plan);
  const endurance = useEndurance();
  const battery = useDocument(({ mission }) => mission.battery);
  const isStale = plan?.isStale ?? false;
  const knowsWayHome = useResults(({ returnEnergy }) => returnEnergy?.isStale === false);
  const awaitsWayHome = !knowsWayHome && !battery.isOneWay && Boolean(plan?.value?.decisions.length);
  return (
    <section className="totals" aria-label="Totals" aria-busy={isStale || awaitsWayHome} data-stale={isStale}>
      <Facts
        facts={
          plan?.value
            ? totalsOf(plan.value, endurance !== undefined && chargeFact(endurance, battery))
            : NO_PLAN
        }
      />
      {plan?.value && <GravityNote />}
    </section>
  );
}
