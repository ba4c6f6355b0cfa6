import type { Zone } from '../mission/mission.ts';
import type { GroundClass } from './risk.ts';

/** Drawn by the terrain's shader, and by `.swatch` in the stylesheet. */
export const PATTERNS = [
  'none',
  'dots',
  'stripes',
  'cross',
  'back-stripes',
  'checks',
  'dashes',
  'pebbles',
  'ripples',
  'tufts',
] as const;

export interface GroundStyle {
  name: string;
  colour: string;
  pattern: (typeof PATTERNS)[number];
}

/** Riskier ground is darker and more densely patterned, so that no class depends on its hue alone. */
export const GROUND_STYLES: Record<GroundClass, GroundStyle> = {
  low: { name: 'Low risk', colour: '#c3d3d2', pattern: 'none' },
  contact: { name: 'Contact risk', colour: '#f3d250', pattern: 'dots' },
  high: { name: 'High risk', colour: '#f08a30', pattern: 'stripes' },
  prohibited: { name: 'Prohibited', colour: '#c0508f', pattern: 'cross' },
  'no-room': { name: 'No room for the body', colour: '#7f8898', pattern: 'none' },
  step: { name: 'Closed: step', colour: '#2b2f3a', pattern: 'none' },
  slope: { name: 'Closed: slope', colour: '#4d3f4a', pattern: 'none' },
  zone: { name: 'Closed: zone', colour: '#6b72b8', pattern: 'back-stripes' },
  unknown: { name: 'Closed: no data', colour: '#55595f', pattern: 'checks' },
};

export const UNRESOLVED_STYLE: GroundStyle = { name: 'Unresolved', colour: '#cdbfe6', pattern: 'dashes' };

export const ROUTE_COLOUR = '#0d61f2';
export const ZONE_COLOURS: Record<Zone['kind'], string> = {
  'keep-out': '#33398f',
  'keep-in': '#1d7a4d',
  slow: '#8a5a00',
};

/** Unresolved ground is never plain low risk. */
export function groundLook(groundClass: GroundClass, isUnresolved: boolean): GroundStyle {
  const style = GROUND_STYLES[groundClass];
  if (!isUnresolved) return style;
  return { ...(groundClass === 'low' ? UNRESOLVED_STYLE : style), name: `${style.name}, unresolved` };
}

/** Red, green and blue, from 0 to 255. */
export function rgbOf(colour: string): number[] {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

export const RUN_COLOURS = { route: ROUTE_COLOUR, track: '#171c29' };
