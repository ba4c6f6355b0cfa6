import { enduranceOf, waysHomeJ, type Endurance } from '#app/planner/endurance.ts';
import type { RoutePoint } from '#app/planner/plan.ts';
import type { GridShape } from '#app/terrain/heightGrid.ts';
import { useDocument } from '../state/document.ts';
import { useResults } from '../state/results.ts';

export interface ShownEndurance extends Endurance {
  route: RoutePoint[];
  /** Absent for a one-way mission, and until the planner has worked it out. */
  homeJ: number[] | undefined;
  isStale: boolean;
}

const waysHome = new WeakMap<RoutePoint[], { returnJ: Float32Array; homeJ: number[] }>();

/** Remembered, because many parts of the screen ask, and a route may have tens of thousands of points. */
function knownWaysHomeJ(route: RoutePoint[], grid: GridShape, returnJ: Float32Array): number[] {
  const known = waysHome.get(route);
  const homeJ = known?.returnJ === returnJ ? known.homeJ : waysHomeJ(route, grid, returnJ);
  waysHome.set(route, { returnJ, homeJ });
  return homeJ;
}

/** How the plan on screen stands with the battery. Its settings need no new answer from the planner. */
export function useEndurance(): ShownEndurance | undefined {
  const terrain = useDocument((document) => document.terrain);
  const battery = useDocument(({ mission }) => mission.battery);
  const route = useResults(({ plan }) => plan?.value?.route);
  const returnJ = useResults(({ returnEnergy }) => returnEnergy?.value?.energyJ);
  const isStale = useResults(({ plan, returnEnergy }) => [plan, returnEnergy].some((each) => each?.isStale));
  const homeJ = route && returnJ && knownWaysHomeJ(route, terrain, returnJ);
  return route?.length ? { ...enduranceOf(route, battery, homeJ), route, homeJ, isStale } : undefined;
}
