import { Button } from '@mantine/core';
import type { ReactElement } from 'react';
import { significant } from '#app/format.ts';
import type { Tuning } from '#app/mission/mission.ts';
import { placeWaypoint, tune } from '../../state/edits.ts';
import { useResults } from '../../state/results.ts';
import { waypointName } from '../../text/names.ts';
import { Notice } from '../../widgets/Notice.tsx';

function describeChange({ maxAdmission, prohibitedFailure }: Partial<Tuning>): string {
  const changes = [
    maxAdmission && `admit ${maxAdmission} risk`,
    prohibitedFailure !== undefined &&
      `raise the prohibited threshold to ${significant(100 * prohibitedFailure, 3)} %`,
  ].filter(Boolean);
  const text = changes.join(' and ') || 'apply that tuning';
  return text[0].toUpperCase() + text.slice(1);
}

/** Why there is no route, with each remedy one click away. */
export function PlanRefusal(): ReactElement | null {
  const plan = useResults((results) => results.plan);
  if (!plan?.refusal) return null;
  const { message, waypoint, nearestValid, opensWith } = plan.refusal;
  return (
    <Notice title="No route" message={message} isStale={plan.isStale}>
      {nearestValid && waypoint !== undefined && (
        <Button onClick={() => placeWaypoint(waypoint, nearestValid)}>
          Move {waypointName(waypoint).toLowerCase()} to the nearest valid point
        </Button>
      )}
      {opensWith && <Button onClick={() => tune(opensWith)}>{describeChange(opensWith)}</Button>}
    </Notice>
  );
}
