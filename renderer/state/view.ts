import { create } from 'zustand';
import type { MapPoint } from '#app/geometry/frames.ts';
import type { AdmissionLevel } from '#app/planner/risk.ts';

export const MAP_LAYERS = ['relief', 'slope', 'surfaces', 'risk', 'route-time', 'range'] as const;
export type MapLayer = (typeof MAP_LAYERS)[number];

/** How the mission is looked at. None of this is saved with it. */
export interface View {
  layer: MapLayer;
  riskHeading: 'worst' | number;
  /** "route" follows the level that the plan uses. */
  timeLevel: AdmissionLevel | 'route';
  timeGoalIndex: number;
  showsIsochrones: boolean;
  showsCandidates: boolean;
  decisionIndex: number;
  candidateIndex: number | null;
}

export const NO_SELECTION = { timeGoalIndex: 0, decisionIndex: 0, candidateIndex: null };

export const useView = create<View>(() => ({
  layer: 'risk',
  riskHeading: 'worst',
  timeLevel: 'route',
  showsIsochrones: true,
  showsCandidates: true,
  ...NO_SELECTION,
}));

interface Hover {
  /** The ground under the pointer. */
  ground: MapPoint | null;
  /** The route's point under the pointer, on the map or on the profile. */
  routeIndex: number | null;
}

export const NO_HOVER: Hover = { ground: null, routeIndex: null };

/** Apart from the view, because it changes with every move of the pointer. */
export const useHover = create<Hover>(() => NO_HOVER);
