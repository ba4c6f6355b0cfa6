import type { ReactElement } from 'react';
import { fixed } from '#app/format.ts';
import { toDeg } from '#app/geometry/angles.ts';
import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { useDocument } from '../../state/document.ts';
import { useTool } from '../../state/tool.ts';
import { useHover } from '../../state/view.ts';
import { measure } from '../measure.ts';
import { useToScreen } from '../useSurface.ts';
import { dotsAt, drape, pathThrough } from './drape.ts';

/** The pointer adds a leg once it has left the last point by this much. */
const LEAST_LEG_M = 0.01;

function metres(lengthM: number): string {
  return Number.isNaN(lengthM) ? 'unknown' : `${fixed(lengthM, 2)} m`;
}

/** The points that have been clicked, and then the pointer. */
function useMeasuredPoints(): MapPoint[] {
  const { chosen, corners } = useTool();
  const last = chosen === 'measure' ? corners.at(-1) : undefined;
  const pointer = useHover(({ ground }) => last && ground);
  if (!last) return [];
  return pointer && distanceM(last, pointer) >= LEAST_LEG_M ? [...corners, pointer] : corners;
}

export function MeasuredLine(): ReactElement | null {
  const points = useMeasuredPoints();
  const toScreen = useToScreen();
  if (points.length === 0) return null;
  const line = pathThrough(drape(points), toScreen);
  return (
    <>
      <g className="cased">
        <path d={line} />
        <path d={line} />
      </g>
      <path className="measured-points" d={dotsAt(points, toScreen)} />
    </>
  );
}

/** The figures of the measured line, or how to begin one. */
export function MeasuredFigures(): ReactElement {
  const terrain = useDocument((document) => document.terrain);
  const measured = measure(terrain, useMeasuredPoints());
  if (!measured) return <>Click the points of a line to measure.</>;
  const { mapM, groundM, riseM, yawRad } = measured;
  return (
    <span>
      <strong>{metres(mapM)}</strong> on the map · {metres(groundM)} over the ground · rise {metres(riseM)} ·
      heading {Math.round(toDeg(yawRad) + 360) % 360}°
    </span>
  );
}
