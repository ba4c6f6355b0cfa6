import type { Terrain } from '#app/terrain/terrain.ts';
import { useDocument } from '../state/document.ts';
import { project, useViewpoint, type ScreenPoint } from './camera.ts';
import { createSurface, type Surface } from './surface.ts';
import type { MapPoint } from '#app/geometry/frames.ts';

const surfaces = new WeakMap<Terrain, Surface>();

export function surfaceOf(terrain: Terrain): Surface {
  const surface = surfaces.get(terrain) ?? createSurface(terrain);
  surfaces.set(terrain, surface);
  return surface;
}

export function useSurface(): Surface {
  return useDocument(({ terrain }) => surfaceOf(terrain));
}

export type ToScreen = (point: MapPoint) => ScreenPoint | null;

/** Places map points on the screen, and renders its caller again when the camera moves. */
export function useToScreen(): ToScreen {
  const surface = useSurface();
  const viewpoint = useViewpoint();
  return (point) => project(viewpoint, surface, point);
}
