import { Color, LinearSRGBColorSpace, RedFormat, RGBAFormat, RGFormat, type DataTexture } from 'three';
import { GROUND_STYLES, PATTERNS, UNRESOLVED_STYLE } from '#app/planner/groundStyles.ts';
import { GROUND_CLASSES } from '#app/planner/risk.ts';
import type { GridShape } from '#app/terrain/heightGrid.ts';
import { SURFACE_CLASSES, type Surfaces } from '#app/terrain/surfaces.ts';
import { OUT_OF_RANGE_STYLE } from '../../battery/range.ts';
import { SURFACE_STYLES } from '../../surfaces/looks.ts';
import type { Ramp } from '../ramps.ts';
import { dataTexture } from './dataTexture.ts';

const RAMP_STEPS = 256;

/** Red, green and blue from 0 to 1, as CSS means them: the shaders do no colour conversion. */
export function cssColour(css: string): Color {
  return new Color().setStyle(css, LinearSRGBColorSpace);
}

function colourRow(entries: [css: string, fourthByte: number][]): DataTexture {
  const bytes = entries.flatMap(([css, fourth]) => [...cssColour(css).multiplyScalar(255), fourth]);
  return dataTexture(Uint8Array.from(bytes, Math.round), { width: entries.length, height: 1 }, RGBAFormat);
}

export function paletteTexture(): DataTexture {
  const styles = [
    ...GROUND_CLASSES.map((name) => GROUND_STYLES[name]),
    UNRESOLVED_STYLE,
    ...SURFACE_CLASSES.map((name) => SURFACE_STYLES[name]),
    OUT_OF_RANGE_STYLE,
  ];
  return colourRow(styles.map(({ colour, pattern }) => [colour, PATTERNS.indexOf(pattern)]));
}

export function rampTexture(ramp: Ramp): DataTexture {
  return colourRow(Array.from({ length: RAMP_STEPS }, (_, step) => [ramp(step / (RAMP_STEPS - 1)), 0]));
}

export function codeTexture(codes: Uint8Array, shape: GridShape): DataTexture {
  return dataTexture(codes, shape, RedFormat);
}

/** The four shares are the four channels. Unlike codes they may be mixed, which smooths the cells' corners. */
export function surfacesTexture(surfaces: Surfaces): DataTexture {
  return dataTexture(surfaces.shares, surfaces, RGBAFormat, true);
}

export function slopeTexture(slopeDeg: Float32Array, shape: GridShape): DataTexture {
  const data = new Float32Array(slopeDeg.length);
  for (let cell = 0; cell < data.length; cell++) data[cell] = slopeDeg[cell] || 0;
  return dataTexture(data, shape, RedFormat);
}

/** Each time or energy with a weight of 1, and zeros where no route leads. */
export function fieldTexture(values: Float32Array, shape: GridShape): DataTexture {
  const data = new Float32Array(2 * values.length);
  for (let cell = 0; cell < values.length; cell++) {
    if (!(values[cell] < Infinity)) continue;
    data[2 * cell] = values[cell];
    data[2 * cell + 1] = 1;
  }
  return dataTexture(data, shape, RGFormat);
}
