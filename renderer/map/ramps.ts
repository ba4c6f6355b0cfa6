import { scaleLinear } from 'd3-scale';
import { interpolatePlasma, interpolateYlGnBu, interpolateYlOrBr } from 'd3-scale-chromatic';

/** A colour for each share from 0 to 1. */
export type Ramp = (share: number) => string;

export const STEEPEST_SHOWN_DEG = 45;
export const slopeRamp: Ramp = interpolateYlOrBr;
/** Stops short of the darkest blue, on which the route would be lost. */
export const timeRamp: Ramp = (share) => interpolateYlGnBu(0.05 + 0.75 * share);
/** From bright to dark, so that it reads without colour. */
export const rayRamp: Ramp = (share) => interpolatePlasma(0.95 - 0.85 * share);

const ISOCHRONES_WANTED = 12;

export interface TimeScale {
  longestS: number;
  isochroneStepS: number;
}

const largests = new WeakMap<Float32Array, number>();

/** Of a layer, and at least 0. Remembered, because the map, its legend and its read-out all ask. */
export function largestFinite(values: Float32Array): number {
  let largest = largests.get(values);
  if (largest !== undefined) return largest;
  largest = 0;
  for (let cell = 0; cell < values.length; cell++) {
    if (values[cell] > largest && values[cell] < Infinity) largest = values[cell];
  }
  largests.set(values, largest);
  return largest;
}

/** Round figures that span a route-time layer. */
export function timeScaleOf(timeS: Float32Array): TimeScale {
  const axis = scaleLinear([0, Math.max(1, largestFinite(timeS))], [0, 1]).nice(ISOCHRONES_WANTED);
  return { longestS: axis.domain()[1], isochroneStepS: axis.ticks(ISOCHRONES_WANTED)[1] };
}
