import type { ReactElement } from 'react';
import { useLongLines } from '../map/useLongLines.ts';
import { useAlternativeInUse, useComparison, type Comparison } from './comparison.ts';

function Routes({ comparison }: { comparison: Comparison }): ReactElement {
  const { pathOf } = useLongLines();
  const inUse = useAlternativeInUse(comparison);
  return (
    <g data-stale={inUse < 0}>
      {comparison.plans?.map((plan, index) => {
        if (index === inUse || !('route' in plan)) return null;
        const path = pathOf(plan.route);
        const label = `Route of ${comparison.alternatives[index].name}`;
        return (
          <g key={index} className="alternative" data-index={index} role="img" aria-label={label}>
            <path className="casing" d={path} />
            <path d={path} />
          </g>
        );
      })}
    </g>
  );
}

/** The alternatives' routes. The one in use is the mission's own route, which is drawn already. */
export function ComparedRoutes(): ReactElement | null {
  const { comparison } = useComparison();
  return comparison && <Routes comparison={comparison} />;
}
