import { coordinateDecimals, mapToDem, type DemPoint, type MapPoint } from '#app/geometry/frames.ts';
import { MAX_GOALS, SLOW_ZONE_MPS, type Mission, type Tuning, type Zone } from '#app/mission/mission.ts';
import type { SurfaceLayer } from '#app/mission/surfaceLayers.ts';
import { getDocument } from './document.ts';
import { record } from './history.ts';

/** The start, or a goal by its index. */
export type Waypoint = 'start' | number;

/** Every change to the mission passes through here, and so can be undone. */
export function editMission(change: (mission: Mission) => Partial<Mission>): void {
  const { mission } = getDocument();
  record({ ...mission, ...change(mission) });
}

/** Rounded as it is shown, so that typing a shown position gives the same plan. */
export function toDemPoint(point: MapPoint): DemPoint {
  const { frame } = getDocument().terrain;
  const { x, y } = mapToDem(frame, point);
  const decimals = coordinateDecimals(frame);
  return { x: Number(x.toFixed(decimals)), y: Number(y.toFixed(decimals)) };
}

/** The index after the last goal adds a new one. */
export function placeWaypoint(waypoint: Waypoint, { x, y }: DemPoint): void {
  editMission(({ start, goals }) => {
    if (waypoint === 'start') return { start: { x, y, headingDeg: start?.headingDeg ?? 0 } };
    const goal = { name: '', ...goals.at(waypoint), x, y };
    return { goals: goals.toSpliced(waypoint, 1, goal).slice(0, MAX_GOALS) };
  });
}

export function setStartHeading(headingDeg: number): void {
  editMission(({ start }) => ({ start: start && { ...start, headingDeg } }));
}

export function deleteGoal(index: number): void {
  editMission(({ goals }) => ({ goals: goals.toSpliced(index, 1) }));
}

export function addZone(kind: Zone['kind'], corners: MapPoint[]): void {
  const area = { name: '', polygon: corners.map(toDemPoint) };
  const zone: Zone = kind === 'slow' ? { kind, ...area, speedMps: SLOW_ZONE_MPS.usual } : { kind, ...area };
  editMission(({ zones }) => ({ zones: [...zones, zone] }));
}

export function deleteZone(index: number): void {
  editMission(({ zones }) => ({ zones: zones.toSpliced(index, 1) }));
}

export function addSurfaceLayer(layer: SurfaceLayer): void {
  editMission(({ surfaces }) => ({ surfaces: [...surfaces, layer] }));
}

export function deleteSurfaceLayers(first: number, count: number): void {
  editMission(({ surfaces }) => ({ surfaces: surfaces.toSpliced(first, count) }));
}

/** The high-risk threshold gives way to the prohibited one, never the reverse: that would admit more ground. */
export function tune(change: Partial<Tuning>): void {
  editMission((mission) => {
    const tuning = { ...mission.tuning, ...change };
    return { tuning: { ...tuning, highFailure: Math.min(tuning.highFailure, tuning.prohibitedFailure) } };
  });
}
