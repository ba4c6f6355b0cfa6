import type { ReactElement } from 'react';
import { toDeg, toRad } from '#app/geometry/angles.ts';
import { demToMap, pointAlong, type DemPoint } from '#app/geometry/frames.ts';
import { useDocument } from '../../state/document.ts';
import { placeWaypoint, toDemPoint, type Waypoint } from '../../state/edits.ts';
import { useResults } from '../../state/results.ts';
import { select, useSelected } from '../../state/selection.ts';
import { waypointBadge, waypointName } from '../../text/names.ts';
import { useToScreen } from '../useSurface.ts';
import { useHandle } from './useHandle.ts';

/** The stretch of ground whose direction on screen the heading's arrow takes. */
const HEADING_SAMPLE_M = 0.05;

interface PinProps {
  waypoint: Waypoint;
  at: DemPoint & { headingDeg?: number; name?: string };
}

function Pin({ waypoint, at }: PinProps): ReactElement | null {
  const frame = useDocument(({ terrain }) => terrain.frame);
  const isRefused = useResults(({ plan }) => plan?.refusal?.waypoint === waypoint && !plan.isStale);
  const isSelected = useSelected('goal') === waypoint;
  const toScreen = useToScreen();
  const place = demToMap(frame, at);
  const foot = toScreen(place);
  const handle = useHandle(place, foot, (to) => placeWaypoint(waypoint, toDemPoint(to)));
  if (!foot) return null;
  const ahead =
    at.headingDeg === undefined ? null : toScreen(pointAlong(place, toRad(at.headingDeg), HEADING_SAMPLE_M));
  const choose = (): void => select(waypoint === 'start' ? null : { kind: 'goal', index: waypoint });

  return (
    <div className="pin" style={{ left: foot[0], top: foot[1] }} data-selected={isSelected}>
      {ahead && (
        <span
          className="pin-heading"
          style={{ rotate: `${toDeg(Math.atan2(ahead[1] - foot[1], ahead[0] - foot[0]))}deg` }}
        />
      )}
      <button
        {...handle}
        type="button"
        className="badge"
        aria-label={`${waypointName(waypoint)} marker`}
        title={`${waypointName(waypoint)}: drag to move`}
        data-start={waypoint === 'start'}
        data-refused={isRefused}
        onFocus={choose}
        onClick={choose}
      >
        {waypointBadge(waypoint)}
      </button>
      {at.name && <span className="pin-name clipped">{at.name}</span>}
    </div>
  );
}

export function WaypointPins(): ReactElement {
  const start = useDocument(({ mission }) => mission.start);
  const goals = useDocument(({ mission }) => mission.goals);
  return (
    <>
      {goals.map((goal, index) => (
        <Pin key={index} waypoint={index} at={goal} />
      ))}
      {start && <Pin waypoint="start" at={start} />}
    </>
  );
}
