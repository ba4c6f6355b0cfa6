import type { ReactElement } from 'react';
import { PlanRefusal } from '../map/hud/PlanRefusal.tsx';
import { useResults } from '../state/results.ts';
import { FrontierChart } from './FrontierChart.tsx';
import { ProfileChart } from './ProfileChart.tsx';

/** A refusal takes the place of the empty charts, where it hides no pin that the operator needs to drag. */
export function PlanCharts(): ReactElement {
  return useResults(({ plan }) => plan?.refusal !== undefined) ? (
    <div className="refused">
      <PlanRefusal />
    </div>
  ) : (
    <>
      <FrontierChart />
      <ProfileChart />
    </>
  );
}
