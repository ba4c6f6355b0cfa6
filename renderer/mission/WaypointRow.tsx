import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { formatPoint } from '#app/format.ts';
import type { DemPoint } from '#app/geometry/frames.ts';
import { useDocument } from '../state/document.ts';
import type { Waypoint } from '../state/edits.ts';
import { useResults } from '../state/results.ts';
import { waypointBadge, waypointName } from '../text/names.ts';
import { parsePointOn } from '../text/parseTyped.ts';
import { TypedField } from '../widgets/TypedField.tsx';

interface WaypointRowProps {
  waypoint: Waypoint;
  /** In place of the waypoint's own name. */
  label?: string;
  /** Null while it is still to be placed. */
  at: DemPoint | null;
  onPlace: (point: DemPoint) => void;
  badge?: ComponentProps<'span'>;
  children?: ReactNode;
}

export function WaypointRow(props: WaypointRowProps): ReactElement {
  const { waypoint, label = waypointName(waypoint), at, onPlace, badge, children } = props;
  const terrain = useDocument((document) => document.terrain);
  const isRefused = useResults(({ plan }) => plan?.refusal?.waypoint === waypoint && !plan.isStale);
  return (
    <div className="waypoint-row">
      <span
        {...badge}
        className="badge"
        data-start={waypoint === 'start'}
        data-refused={isRefused}
        data-unset={at === null}
      >
        {props.label ? '+' : waypointBadge(waypoint)}
      </span>
      <TypedField
        label={`${label} position`}
        text={at ? formatPoint(at, terrain.frame) : ''}
        placeholder="Click the map, or type x, y"
        onCommit={(typed) => onPlace(parsePointOn(terrain, typed))}
      />
      {children}
    </div>
  );
}
