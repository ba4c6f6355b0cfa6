import type { ReactElement } from 'react';
import { significant } from '#app/format.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { useDocument } from '../../state/document.ts';
import { useResults } from '../../state/results.ts';
import { useView } from '../../state/view.ts';
import type { ScreenPoint } from '../camera.ts';
import { timeScaleOf } from '../ramps.ts';
import { useToScreen } from '../useSurface.ts';

const LEAST_GAP_PX = 110;

function isNear([x, y]: ScreenPoint, other: ScreenPoint | null, withinPx: number): boolean {
  return other !== null && Math.hypot(x - other[0], y - other[1]) < withinPx;
}

/** Gives the isochrones their times where the route crosses them, as far as there is room. */
export function IsochroneLabels(): ReactElement | null {
  const terrain = useDocument((document) => document.terrain);
  const route = useResults(({ plan }) => (plan?.isStale ? undefined : plan?.value?.route));
  const timeS = useResults(({ routeTime }) => (routeTime?.isStale ? undefined : routeTime?.value?.timeS));
  const isShown = useView((view) => view.showsIsochrones);
  const toScreen = useToScreen();
  if (!isShown || !route || !timeS) return null;

  const { isochroneStepS } = timeScaleOf(timeS);
  const bands = route.map(({ xM, yM }) => Math.floor(timeS[cellAt(terrain, xM, yM)] / isochroneStepS));
  const start = route.length > 0 ? toScreen(route[0]) : null;
  const labels: { at: ScreenPoint; text: string }[] = [];
  for (let index = 1; index < route.length; index++) {
    const at = Math.abs(bands[index] - bands[index - 1]) === 1 ? toScreen(route[index]) : null;
    if (!at || isNear(at, start, LEAST_GAP_PX / 2)) continue;
    if (labels.some((label) => isNear(at, label.at, LEAST_GAP_PX))) continue;
    labels.push({ at, text: significant(Math.max(bands[index], bands[index - 1]) * isochroneStepS, 4) });
  }
  return (
    <g className="isochrone-labels">
      {labels.map(({ at: [x, y], text }, index) => (
        <text key={index} x={x} y={y} dx="0.5em" dy="1.6em">
          {text} s to go
        </text>
      ))}
    </g>
  );
}
