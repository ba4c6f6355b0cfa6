import { useMemo, type ReactElement } from 'react';
import type { Plan, RoutePoint } from '#app/planner/plan.ts';
import { useResults } from '../../state/results.ts';
import { routeRuns, type RouteRun } from '../routeRuns.ts';
import { useLongLines } from '../useLongLines.ts';

/** All the runs that look alike make one path, since a long route has thousands. */
function runsByKind(route: RoutePoint[]): RouteRun[][] {
  const kinds: Record<string, RouteRun[]> = {};
  for (const run of routeRuns(route)) (kinds[`${run.riskClass} ${run.unresolved}`] ??= []).push(run);
  return Object.values(kinds);
}

function Line({ plan, isStale }: { plan: Plan; isStale: boolean }): ReactElement {
  const { pathOf, dotsOf } = useLongLines();
  const kinds = useMemo(() => runsByKind(plan.route), [plan]);
  const places = useMemo(() => plan.decisions.map(({ from }) => from), [plan]);
  const paths = kinds.map((runs) => runs.map(({ points }) => pathOf(points)).join(''));
  return (
    <g className="route" role="img" aria-label="Route" data-stale={isStale}>
      <path className="route-casing" d={paths.join('')} />
      {kinds.map(([{ riskClass, unresolved }], index) => (
        <g key={index} data-risk={riskClass} data-unresolved={unresolved}>
          <path className="route-under" d={paths[index]} />
          <path className="route-run" d={paths[index]} />
        </g>
      ))}
      <path className="route-decisions" d={dotsOf(places)} />
    </g>
  );
}

export function RouteLine(): ReactElement | null {
  const result = useResults(({ plan }) => plan);
  return result?.value ? <Line plan={result.value} isStale={result.isStale} /> : null;
}
