import { toDeg, toRad } from '#app/geometry/angles.ts';
import type { HardLimits } from '#app/planner/packCard.ts';
import { shapeOf, type HeightGrid } from '#app/terrain/heightGrid.ts';
import { closedCode, type ClosedMask } from './closedMask.ts';
import { blockMax, boxSum } from './filters.ts';

/** Slopes are averaged over this many cells each way, which with their own span is the robot's length. */
export const BODY_RADIUS_CELLS = 2;

/** Rise per metre, eastwards and northwards. */
export interface Gradient {
  east: Float32Array;
  north: Float32Array;
}

/** The shape of the ground, and the part of it that is unknown or past a pack's hard limits. */
export interface Surface extends ClosedMask {
  /** Across two cells: what one foot meets. */
  footSlope: Gradient;
  /** Under the whole body, leaving out steps and unknown cells, so that a wall does not tilt the floor beside it. */
  bodySlope: Gradient;
  /** The greatest change of height within two cells. */
  riseM: Float32Array;
}

/** A central difference, or a one-sided one beside unknown ground. */
function slopeThrough(beforeM: number, hereM: number, afterM: number, cellM: number): number {
  const central = (afterM - beforeM) / (2 * cellM);
  if (!Number.isNaN(central)) return central;
  return (Number.isNaN(afterM) ? hereM - beforeM : afterM - hereM) / cellM || 0;
}

function measureFeet(grid: HeightGrid): Pick<Surface, 'footSlope' | 'riseM'> {
  const { width, height, cellM, heightsM } = grid;
  const east = new Float32Array(heightsM.length);
  const north = new Float32Array(heightsM.length);
  const riseM = new Float32Array(heightsM.length);
  const topM = blockMax(grid, heightsM);
  const negatedBottomM = blockMax(
    grid,
    heightsM.map((heightM) => -heightM),
  );

  for (let row = 0, cell = 0; row < height; row++) {
    for (let column = 0; column < width; column++, cell++) {
      const hereM = heightsM[cell];
      if (Number.isNaN(hereM)) continue;
      const westM = column > 0 ? heightsM[cell - 1] : NaN;
      const eastM = column < width - 1 ? heightsM[cell + 1] : NaN;
      const southM = row > 0 ? heightsM[cell - width] : NaN;
      const northM = row < height - 1 ? heightsM[cell + width] : NaN;
      east[cell] = slopeThrough(westM, hereM, eastM, cellM);
      north[cell] = slopeThrough(southM, hereM, northM, cellM);

      // The gradient overstates a sharp diagonal edge, and misses a post or a slot one cell wide.
      const acrossM = 2 * cellM * Math.sqrt(east[cell] ** 2 + north[cell] ** 2);
      const neighbourM = Math.max(topM[cell] - hereM, hereM + negatedBottomM[cell]);
      riseM[cell] = Math.max(neighbourM, Math.min(acrossM, topM[cell] + negatedBottomM[cell]));
    }
  }
  return { footSlope: { east, north }, riseM };
}

/** Returns a function that averages a layer under the body, over open cells only. */
export function bodyAverager(mask: ClosedMask): (values: Float32Array) => Float32Array {
  const isOpen = new Float32Array(mask.closed).map((code) => (code === 0 ? 1 : 0));
  const counts = boxSum(mask, isOpen, BODY_RADIUS_CELLS);
  return (values) => {
    const sums = boxSum(
      mask,
      values.map((value, cell) => value * isOpen[cell]),
      BODY_RADIUS_CELLS,
    );
    return sums.map((sum, cell) => (counts[cell] > 0 ? sum / counts[cell] : values[cell]));
  };
}

export function measureSurface(grid: HeightGrid, limits: HardLimits): Surface {
  const { heightsM } = grid;
  const { footSlope, riseM } = measureFeet(grid);
  const [unknown, step, slope] = [closedCode('unknown'), closedCode('step'), closedCode('slope')];
  const closed = new Uint8Array(heightsM.length).map((_, cell) => {
    if (Number.isNaN(heightsM[cell])) return unknown;
    return riseM[cell] > limits.stepM ? step : 0;
  });

  const average = bodyAverager({ ...shapeOf(grid), closed });
  const bodySlope = { east: average(footSlope.east), north: average(footSlope.north) };
  const steepestSquared = Math.tan(toRad(limits.slopeDeg)) ** 2;
  for (let cell = 0; cell < closed.length; cell++) {
    const isSteep = bodySlope.east[cell] ** 2 + bodySlope.north[cell] ** 2 > steepestSquared;
    if (isSteep && closed[cell] !== unknown) closed[cell] = slope;
  }
  return { ...shapeOf(grid), closed, footSlope, bodySlope, riseM };
}

/** The slope under the body, or that of the face itself on a step. NaN on unknown ground. */
export function slopeLayerDeg({ closed, footSlope, bodySlope }: Surface): Float32Array {
  const [unknown, step] = [closedCode('unknown'), closedCode('step')];
  return new Float32Array(closed.length).map((_, cell) => {
    const { east, north } = closed[cell] === step ? footSlope : bodySlope;
    return closed[cell] === unknown ? NaN : toDeg(Math.atan(Math.sqrt(east[cell] ** 2 + north[cell] ** 2)));
  });
}
