import type { ReactElement } from 'react';
import { useResults } from '../../state/results.ts';
import { routeRuns } from '../routeRuns.ts';
import { useToScreen } from '../useSurface.ts';
import { dotsAt, pathThrough } from './drape.ts';

export function RouteLine(): ReactElement | null {
  const result = useResults(({ plan }) => plan);
  const toScreen = useToScreen();
  if (!result?.value) return null;
  const { route, decisions } = result.value;
  return (
    <g className="route" role="img" aria-label="Route" data-stale={result.isStale}>
      <path className="route-casing" d={pathThrough(route, toScreen)} />
      {routeRuns(route).map(({ riskClass, unresolved, points }, index) => (
        <g key={index} data-risk={riskClass} data-unresolved={unresolved}>
          <path className="route-under" d={pathThrough(points, toScreen)} />
          <path className="route-run" d={pathThrough(points, toScreen)} />
        </g>
      ))}
      <path
        className="route-decisions"
        d={dotsAt(
          decisions.map(({ from }) => from),
          toScreen,
        )}
      />
    </g>
  );
}
