import { create } from 'zustand';
import type { MapPoint } from '#app/geometry/frames.ts';
import type { Tile } from '#app/planner/mapTiles.ts';
import type { HeightGrid } from '#app/terrain/heightGrid.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { askPlanner } from '../connection/connection.ts';
import { nextTask } from '../connection/nextTask.ts';
import { getDocument, useDocument } from '../state/document.ts';
import { project, useViewpoint, type ScreenPoint } from './camera.ts';
import { Surface, type Heights } from './surface.ts';

const surfaces = new WeakMap<Terrain, Surface>();

/** Changes whenever there is more of the ground to draw. */
export const useTileArrivals = create(() => ({ count: 0 }));

export function noteArrival(): void {
  useTileArrivals.setState(({ count }) => ({ count: count + 1 }));
}

async function fetchHeights(terrain: Terrain, tile: Tile): Promise<HeightGrid | undefined> {
  const document = getDocument();
  if (document.terrain !== terrain) return undefined;
  const answer = await askPlanner('heightTile', document.mission.terrain, tile);
  return answer.status === 'ok' ? answer.value : undefined;
}

export function surfaceOf(terrain: Terrain): Surface {
  const surface =
    surfaces.get(terrain) ?? new Surface(terrain, (tile) => fetchHeights(terrain, tile), noteArrival);
  surfaces.set(terrain, surface);
  return surface;
}

/** Makes a terrain's surface in a task of its own, ahead of the one that shows it. */
export function prepareSurface(terrain: Terrain): Promise<void> {
  surfaceOf(terrain);
  return nextTask();
}

export function useSurface(): Surface {
  return useDocument(({ terrain }) => surfaceOf(terrain));
}

/** For what is draped on the ground. It changes when finer heights come. */
export function useHeights(): Heights {
  const surface = useSurface();
  return useTileArrivals(() => surface.heights);
}

export type ToScreen = (point: MapPoint) => ScreenPoint | null;

/** Places map points on the screen, and renders its caller again when the camera moves. */
export function useToScreen(): ToScreen {
  const heights = useHeights();
  const viewpoint = useViewpoint();
  return (point) => project(viewpoint, heights, point);
}
