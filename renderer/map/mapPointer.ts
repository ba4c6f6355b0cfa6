import { bearingRad, demToMap, distanceM, pointAlong, type MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { pauseAtFrame, playhead, usePlayback } from '../playback/playback.ts';
import { getDocument } from '../state/document.ts';
import { useMode } from '../state/mode.ts';
import { selectDecision, useResults } from '../state/results.ts';
import { select } from '../state/selection.ts';
import { getShownDecision, selectCandidate } from '../state/shownDecision.ts';
import { activeTool, applyTool, finishZone, isZoneTool, useTool } from '../state/tool.ts';
import { useHover, useView } from '../state/view.ts';
import { extendStroke, finishStroke } from '../surfaces/brush.ts';
import { pickGround, project, useViewpoint, type ScreenPoint } from './camera.ts';
import { isDrawn } from './candidateMarks.ts';
import { thinLine } from './thinLine.ts';
import { surfaceOf } from './useSurface.ts';

const REACH_PX = { route: 10, candidate: 6, corner: 8, outline: 8 };

/** The index of the point nearest to the pointer, if one is within reach. */
function nearest(points: (MapPoint | null)[], [x, y]: ScreenPoint, reachPx: number): number | null {
  const viewpoint = useViewpoint.getState();
  const surface = surfaceOf(getDocument().terrain);
  let best: number | null = null;
  let bestPx = reachPx;
  for (const [index, point] of points.entries()) {
    const place = point && project(viewpoint, surface, point);
    const awayPx = place ? Math.hypot(place[0] - x, place[1] - y) : Infinity;
    if (awayPx < bestPx) [best, bestPx] = [index, awayPx];
  }
  return best;
}

function distanceFromSideM(point: MapPoint, from: MapPoint, to: MapPoint): number {
  const yawRad = bearingRad(from, to);
  const alongM = distanceM(from, point) * Math.cos(bearingRad(from, point) - yawRad);
  return distanceM(point, pointAlong(from, yawRad, clamp(alongM, 0, distanceM(from, to))));
}

function groundAt(pointer: ScreenPoint): MapPoint | null {
  return pickGround(surfaceOf(getDocument().terrain), pointer);
}

function routeIndexAt(pointer: ScreenPoint): number | null {
  const route = useResults.getState().plan?.value?.route ?? [];
  const seen = thinLine(route, useViewpoint.getState(), surfaceOf(getDocument().terrain), 1).flat();
  const index = nearest(
    seen.map((each) => route[each]),
    pointer,
    REACH_PX.route,
  );
  return index === null ? null : seen[index];
}

/** Goes to the decision of the route, or the moment of the track, under the pointer. */
function goAlongAt(pointer: ScreenPoint): void {
  const plan = useResults.getState().plan?.value;
  if (useMode.getState().mode === 'plan') {
    const routeIndex = routeIndexAt(pointer);
    if (plan && routeIndex !== null) selectDecision(plan, plan.route[routeIndex].decisionIndex);
    return;
  }
  if (useMode.getState().mode === 'drive') return;
  const walked = usePlayback.getState().recording?.frames.slice(0, playhead.getState().moment?.frameIndex);
  const frameIndex = nearest(walked?.map(({ robot }) => robot.pose) ?? [], pointer, REACH_PX.route);
  if (frameIndex !== null) pauseAtFrame(frameIndex);
}

/** The zone whose outline is under the pointer, or -1. */
function zoneIndexAt(pointer: ScreenPoint): number {
  const { mission, terrain } = getDocument();
  const ground = groundAt(pointer);
  const reachM = REACH_PX.outline * useViewpoint.getState().metresPerPx;
  return mission.zones.findLastIndex(({ polygon }) => {
    const corners = polygon.map((corner) => demToMap(terrain.frame, corner));
    return (
      ground &&
      corners.some((to, index) => distanceFromSideM(ground, corners.at(index - 1) ?? to, to) < reachM)
    );
  });
}

function inspectAt(pointer: ScreenPoint): void {
  const candidates = useView.getState().showsCandidates ? (getShownDecision()?.candidates ?? []) : [];
  const drawn = candidates.map((candidate) => (isDrawn(candidate) ? candidate : null));
  const candidateIndex = nearest(drawn, pointer, REACH_PX.candidate);
  selectCandidate(candidateIndex);
  if (candidateIndex !== null) return;
  goAlongAt(pointer);
  if (useMode.getState().mode !== 'plan') return;
  const index = zoneIndexAt(pointer);
  select(index < 0 ? null : { kind: 'zone', index });
}

export function hoverAt(pointer: ScreenPoint): void {
  useHover.setState({ ground: groundAt(pointer), routeIndex: routeIndexAt(pointer) });
}

export function brushAt(pointer: ScreenPoint): void {
  const ground = groundAt(pointer);
  useHover.setState({ ground, routeIndex: null });
  if (ground) extendStroke(ground);
}

export function liftBrushAt(pointer: ScreenPoint): void {
  finishStroke(groundAt(pointer));
}

export function clickAt(pointer: ScreenPoint): void {
  const { chosen, corners } = useTool.getState();
  const tool = activeTool(chosen, getDocument().mission);
  const ground = groundAt(pointer);
  // A click on the first corner closes a zone, and so does one on the last, which makes a double click work.
  const ends = [corners.at(0) ?? null, corners.at(-1) ?? null];
  if (tool === 'inspect') inspectAt(pointer);
  else if (isZoneTool(tool) && nearest(ends, pointer, REACH_PX.corner) !== null) finishZone();
  else if (ground && tool !== 'brush') applyTool(tool, ground);
}
