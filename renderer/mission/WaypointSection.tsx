import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { DemPoint } from '#app/geometry/frames.ts';
import { MAX_GOALS } from '#app/mission/mission.ts';
import { useDocument } from '../state/document.ts';
import { deleteGoal, placeWaypoint, setStartHeading, type Waypoint } from '../state/edits.ts';
import { useResults } from '../state/results.ts';
import { chooseTool, useTool } from '../state/tool.ts';
import { formatPoint } from '../text/format.ts';
import { waypointBadge, waypointName } from '../text/names.ts';
import { parsePointOn, parseTypedNumber } from '../text/parseTyped.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { TypedField } from '../widgets/TypedField.tsx';
import { ToolButton } from './ToolButton.tsx';

function WaypointRow({ waypoint, at }: { waypoint: Waypoint; at: DemPoint | null }): ReactElement {
  const terrain = useDocument((document) => document.terrain);
  const isRefused = useResults(({ plan }) => plan?.refusal?.waypoint === waypoint && !plan.isStale);
  return (
    <div className="waypoint-row">
      <span
        className="badge"
        data-start={waypoint === 'start'}
        data-refused={isRefused}
        data-unset={at === null}
      >
        {waypointBadge(waypoint)}
      </span>
      <TypedField
        label={`${waypointName(waypoint)} position`}
        text={at ? formatPoint(at, terrain.frame) : ''}
        placeholder="Click the map, or type x, y"
        onCommit={(typed) => {
          placeWaypoint(waypoint, parsePointOn(terrain, typed));
          if (!at) chooseTool('inspect');
        }}
      />
      {at && waypoint !== 'start' && (
        <IconButton label={`Delete goal ${waypoint + 1}`} icon={X} onClick={() => deleteGoal(waypoint)} />
      )}
    </div>
  );
}

export function WaypointSection(): ReactElement {
  const start = useDocument(({ mission }) => mission.start);
  const goals = useDocument(({ mission }) => mission.goals);
  const unit = useDocument(({ terrain }) => terrain.coordinateUnit);
  const isAdding = useTool(({ chosen }) => chosen === 'goal') || goals.length === 0;
  return (
    <Section title="Start and goals" aside={<span className="dim">x, y in {unit}</span>}>
      <WaypointRow waypoint="start" at={start} />
      {start && (
        <div className="heading-row">
          <span title="Counter-clockwise from east">
            Heading <span className="dim">0° E, 90° N</span>
          </span>
          <TypedField
            label="Start heading"
            unit="°"
            text={String(start.headingDeg)}
            onCommit={(typed) => setStartHeading(parseTypedNumber(typed, '°') % 360)}
          />
        </div>
      )}
      {[...goals, ...(isAdding ? [null] : [])].map((goal, index) => (
        <WaypointRow key={index} waypoint={index} at={goal} />
      ))}
      <div className="button-row">
        <ToolButton tool="goal" noun="Goal" disabled={goals.length === 0 || goals.length >= MAX_GOALS} />
      </div>
    </Section>
  );
}
