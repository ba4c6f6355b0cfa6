import { coordinateDecimals, mapToDem, type DemPoint, type MapPoint } from '#app/geometry/frames.ts';
import {
  MAX_GOALS,
  MAX_ZONES,
  SLOW_ZONE_MPS,
  type Goal,
  type Mission,
  type Tuning,
  type Zone,
} from '#app/mission/mission.ts';
import type { SurfaceLayer } from '#app/mission/surfaceLayers.ts';
import { getDocument } from './document.ts';
import { record } from './history.ts';
import { select } from './selection.ts';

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

export function placeWaypoint(waypoint: Waypoint, { x, y }: DemPoint): void {
  if (waypoint === 'start')
    editMission(({ start }) => ({ start: { x, y, headingDeg: start?.headingDeg ?? 0 } }));
  else changeGoal(waypoint, { x, y });
}

export function setStartHeading(headingDeg: number): void {
  editMission(({ start }) => ({ start: start && { ...start, headingDeg } }));
}

/** The index after the last goal adds one at the end. */
export function insertGoal(index: number, { x, y }: DemPoint): void {
  if (getDocument().mission.goals.length >= MAX_GOALS) return;
  editMission(({ goals }) => ({ goals: goals.toSpliced(index, 0, { x, y, name: '' }) }));
  select({ kind: 'goal', index });
}

/** The fields keep the order that they have in a file, since missions are compared as text. */
export function changeGoal(index: number, change: Partial<Goal>): void {
  editMission(({ goals }) => {
    const { x, y, name, headingDeg, waitS } = { ...goals[index], ...change };
    return { goals: goals.with(index, { x, y, name, headingDeg, waitS }) };
  });
}

export function moveGoal(from: number, to: number): void {
  editMission(({ goals }) => ({ goals: goals.toSpliced(from, 1).toSpliced(to, 0, goals[from]) }));
  select({ kind: 'goal', index: to });
}

export function deleteGoal(index: number): void {
  select(null);
  editMission(({ goals }) => ({ goals: goals.toSpliced(index, 1) }));
}

interface ZoneFields extends Pick<Zone, 'kind' | 'name' | 'polygon'> {
  speedMps?: number;
}

/** Only a slow zone has a speed. */
function zoneOf({ kind, name, polygon, speedMps = SLOW_ZONE_MPS.usual }: ZoneFields): Zone {
  return kind === 'slow' ? { kind, name, polygon, speedMps } : { kind, name, polygon };
}

export function addZone(kind: Zone['kind'], corners: MapPoint[]): void {
  const index = getDocument().mission.zones.length;
  if (index >= MAX_ZONES) return;
  editMission(({ zones }) => ({
    zones: [...zones, zoneOf({ kind, name: '', polygon: corners.map(toDemPoint) })],
  }));
  select({ kind: 'zone', index });
}

export function changeZone(index: number, change: Partial<ZoneFields>): void {
  editMission(({ zones }) => ({ zones: zones.with(index, zoneOf({ ...zones[index], ...change })) }));
}

export function deleteZone(index: number): void {
  select(null);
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
