import { GROUND_STYLES, type GroundStyle } from '#app/planner/groundStyles.ts';
import type { SurfaceClass } from '#app/terrain/surfaces.ts';
import type { MapLayer } from '../state/view.ts';

/** Paler than any risk class and with patterns of their own, since they also show on low-risk ground. */
export const SURFACE_STYLES: Record<SurfaceClass, GroundStyle> = {
  firm: { ...GROUND_STYLES.low, name: 'Firm' },
  gravel: { name: 'Gravel', colour: '#b9b1ae', pattern: 'pebbles' },
  sand: { name: 'Sand', colour: '#f0dfc0', pattern: 'ripples' },
  vegetation: { name: 'Vegetation', colour: '#a5cf9b', pattern: 'tufts' },
};

/** The others need their colours for a scale. */
export function showsSurfaces(layer: MapLayer): boolean {
  return layer !== 'slope' && layer !== 'route-time' && layer !== 'range';
}
