import { create } from 'zustand';
import { toDeg } from '#app/geometry/angles.ts';
import { bearingRad, demToMap, type DemPoint, type MapPoint } from '#app/geometry/frames.ts';
import { getDocument } from '../state/document.ts';

/** Where the operator says that the robot stands, before the planner is told. */
export interface Spot {
  method: 'pose' | 'two-points';
  at: DemPoint | null;
  headingDeg: number | null;
  withinM: number;
}

/** A spot is good for one use: the robot moves on, and an old one would place it wrongly. */
export const NO_SPOT = { at: null, headingDeg: null };

export const useSpot = create<Spot>(() => ({ method: 'pose', withinM: 0.1, ...NO_SPOT }));

export function setSpot(change: Partial<Spot>): void {
  useSpot.setState(change);
}

export function faceSpotTowards(point: MapPoint): void {
  const { at } = useSpot.getState();
  if (!at) return;
  const headingRad = bearingRad(demToMap(getDocument().terrain.frame, at), point);
  setSpot({ headingDeg: Math.round(toDeg(headingRad)) });
}
