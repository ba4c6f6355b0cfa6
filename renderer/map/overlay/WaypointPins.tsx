import { useRef, type PointerEvent, type ReactElement } from 'react';
import { toDeg, toRad } from '#app/geometry/angles.ts';
import { demToMap, pointAlong, type DemPoint } from '#app/geometry/frames.ts';
import { useDocument } from '../../state/document.ts';
import { deleteGoal, placeWaypoint, toDemPoint, type Waypoint } from '../../state/edits.ts';
import { useResults } from '../../state/results.ts';
import { waypointBadge, waypointName } from '../../text/names.ts';
import { pickGround, type ScreenPoint } from '../camera.ts';
import { useSurface, useToScreen } from '../useSurface.ts';

/** The stretch of ground whose direction on screen the heading's arrow takes. */
const HEADING_SAMPLE_M = 0.05;

function Pin({
  waypoint,
  at,
}: {
  waypoint: Waypoint;
  at: DemPoint & { headingDeg?: number };
}): ReactElement | null {
  const frame = useDocument(({ terrain }) => terrain.frame);
  const isRefused = useResults(({ plan }) => plan?.refusal?.waypoint === waypoint && !plan.isStale);
  const surface = useSurface();
  const toScreen = useToScreen();
  /** From the pointer to the pin's foot, while it is dragged. */
  const grip = useRef<ScreenPoint>([0, 0]);

  const place = demToMap(frame, at);
  const foot = toScreen(place);
  if (!foot) return null;
  const ahead =
    at.headingDeg === undefined ? null : toScreen(pointAlong(place, toRad(at.headingDeg), HEADING_SAMPLE_M));

  function drag({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const ground = pickGround(surface, [clientX + grip.current[0], clientY + grip.current[1]]);
    if (ground) placeWaypoint(waypoint, toDemPoint(ground));
  }

  return (
    <div className="pin" style={{ left: foot[0], top: foot[1] }}>
      {ahead && (
        <span
          className="pin-heading"
          style={{ rotate: `${toDeg(Math.atan2(ahead[1] - foot[1], ahead[0] - foot[0]))}deg` }}
        />
      )}
      <button
        type="button"
        className="badge"
        aria-label={`${waypointName(waypoint)} marker`}
        title={`${waypointName(waypoint)}: drag to move`}
        data-start={waypoint === 'start'}
        data-refused={isRefused}
        onPointerDown={({ currentTarget, pointerId, clientX, clientY }) => {
          grip.current = [foot[0] - clientX, foot[1] - clientY];
          currentTarget.setPointerCapture(pointerId);
        }}
        onPointerMove={drag}
        onKeyDown={({ key }) => {
          if (key === 'Delete' && waypoint !== 'start') deleteGoal(waypoint);
        }}
      >
        {waypointBadge(waypoint)}
      </button>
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
