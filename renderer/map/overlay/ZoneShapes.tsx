import type { ReactElement } from 'react';
import { demToMap } from '#app/geometry/frames.ts';
import { useDocument } from '../../state/document.ts';
import { useSelected } from '../../state/selection.ts';
import { isZoneTool, useTool } from '../../state/tool.ts';
import { useHover } from '../../state/view.ts';
import { zoneName } from '../../text/names.ts';
import { useToScreen } from '../useSurface.ts';
import { dotsAt, drape, pathThrough } from './drape.ts';

function Draft(): ReactElement {
  const { chosen, corners } = useTool();
  const pointer = useHover(({ ground }) => ground);
  const toScreen = useToScreen();
  const ring = [...corners, ...(pointer ? [pointer] : []), corners[0]];
  return (
    <g className="zone" data-kind={chosen}>
      <path className="zone-outline" d={pathThrough(drape(ring), toScreen)} />
      <path className="zone-corners" d={dotsAt(corners, toScreen)} />
    </g>
  );
}

export function ZoneShapes(): ReactElement {
  const zones = useDocument(({ mission }) => mission.zones);
  const frame = useDocument(({ terrain }) => terrain.frame);
  const isDrawing = useTool(({ chosen, corners }) => isZoneTool(chosen) && corners.length > 0);
  const selected = useSelected('zone');
  const toScreen = useToScreen();
  return (
    <>
      {zones.map(({ kind, polygon }, index) => {
        const corners = polygon.map((corner) => demToMap(frame, corner));
        const label = toScreen(corners.reduce((a, b) => (b.yM > a.yM ? b : a)));
        return (
          <g key={index} className="zone" data-kind={kind} data-selected={index === selected}>
            <path className="zone-outline" d={pathThrough(drape([...corners, corners[0]]), toScreen)} />
            {label && (
              <text x={label[0]} y={label[1]} dy="-0.8em">
                {zoneName(zones, index)}
              </text>
            )}
          </g>
        );
      })}
      {isDrawing && <Draft />}
    </>
  );
}
