import { useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { demToMap, type MapPoint } from '#app/geometry/frames.ts';
import { useDocument } from '../../state/document.ts';
import { changeZone, toDemPoint } from '../../state/edits.ts';
import { useSelected } from '../../state/selection.ts';
import { LEAST_CORNERS, useTool } from '../../state/tool.ts';
import { useToScreen } from '../useSurface.ts';
import { useHandle } from './useHandle.ts';

/** An outline with more was surveyed or traced, and its handles would only hide it. */
const MOST_HANDLED_CORNERS = 100;

interface CornerProps {
  place: MapPoint;
  label: string;
  /** The middle of a side, which becomes a corner when it is moved. */
  isMiddle: boolean;
  onMove: (to: MapPoint) => void;
  onDelete: () => void;
}

function Corner({ place, label, isMiddle, onMove, onDelete }: CornerProps): ReactElement | null {
  const foot = useToScreen()(place);
  const handle = useHandle(place, foot, onMove);
  if (!foot) return null;
  return (
    <button
      {...handle}
      type="button"
      className="corner"
      style={{ left: foot[0], top: foot[1] }}
      aria-label={label}
      title={isMiddle ? 'Drag to add a corner' : 'Drag to move. Delete removes it'}
      data-middle={isMiddle}
      onKeyDown={(event) => {
        handle.onKeyDown?.(event);
        if (event.key !== 'Delete') return;
        // Otherwise the key would delete the whole zone.
        event.preventDefault();
        onDelete();
      }}
    />
  );
}

function Corners({ index }: { index: number }): ReactElement | null {
  const polygon = useDocument(({ mission }) => mission.zones.at(index)?.polygon);
  const frame = useDocument(({ terrain }) => terrain.frame);
  /** The middle that last became a corner keeps its element, and with it the pointer and the focus. */
  const [born, setBorn] = useState({ corner: -1, key: '', round: 0 });
  if (!polygon || polygon.length > MOST_HANDLED_CORNERS) return null;
  const places = polygon.map((corner) => demToMap(frame, corner));
  return (
    <>
      {places.flatMap((place, corner) => {
        const next = places[(corner + 1) % places.length];
        const middleKey = `middle ${corner} ${born.round}`;
        return [
          <Corner
            key={corner === born.corner ? born.key : corner}
            place={place}
            label={`Corner ${corner + 1}`}
            isMiddle={false}
            onMove={(to) => changeZone(index, { polygon: polygon.with(corner, toDemPoint(to)) })}
            onDelete={() =>
              polygon.length > LEAST_CORNERS && changeZone(index, { polygon: polygon.toSpliced(corner, 1) })
            }
          />,
          <Corner
            key={middleKey}
            place={{ xM: (place.xM + next.xM) / 2, yM: (place.yM + next.yM) / 2 }}
            label={`New corner after ${corner + 1}`}
            isMiddle
            onMove={(to) => {
              // At once, lest the next move of the pointer add a second corner.
              flushSync(() => {
                setBorn({ corner: corner + 1, key: middleKey, round: born.round + 1 });
                changeZone(index, { polygon: polygon.toSpliced(corner + 1, 0, toDemPoint(to)) });
              });
            }}
            onDelete={() => undefined}
          />,
        ];
      })}
    </>
  );
}

/** Handles on the selected zone. They make way for a tool's clicks. */
export function ZoneCorners(): ReactElement | null {
  const index = useSelected('zone');
  const isIdle = useTool(({ chosen }) => chosen === 'inspect');
  return index !== null && isIdle ? <Corners key={index} index={index} /> : null;
}
