import type { ReactElement } from 'react';
import { gravityFact, useGravityWarning } from '../packs/gravity.tsx';
import { outcomeFact, totalFacts } from '../playback/runFacts.tsx';
import { fileName } from '../text/paths.ts';
import { Facts } from '../widgets/Facts.tsx';
import { EXACT_SEED, useIsStale, useRehearsals } from './rehearsal.ts';
import { usePlanOf } from './usePlanOf.ts';

/** How the run on screen ended, beside what was planned. */
export function RunTotals(): ReactElement {
  const watched = useRehearsals((rehearsals) => rehearsals.watched);
  const isStale = useIsStale(watched?.setup);
  const plan = usePlanOf(watched?.setup);
  const gravity = gravityFact(useGravityWarning(watched?.setup.mission.pack));
  const run = watched?.run;
  const world = watched?.seed === EXACT_SEED ? 'exact DEM' : `seed ${watched?.seed ?? ''}`;
  return (
    <section className="totals" aria-label="Result" data-stale={isStale}>
      <Facts
        facts={[
          outcomeFact(run?.outcome),
          ...totalFacts(run, plan),
          watched !== null && ['Run', `${fileName(watched.setup.controller)}, ${world}`],
          gravity,
        ]}
      />
    </section>
  );
}
