import type { HeightGrid } from '#app/terrain/heightGrid.ts';
import { blockMax } from '../../ground/filters.ts';
import { bodyAverager, type Surface } from '../../ground/surface.ts';

/** Where each of the three scores falls to zero. */
const SLOPE_LIMIT_RAD = 1;
const STEP_LIMIT_M = 0.12;
const ROUGHNESS_LIMIT_M = 0.05;
/** A fall or a rise of this much, from one cell to the next, is a drop or a wall. */
const LEDGE_M = 0.18;

/** What the validity check knows of a map. All of it is geometry. */
export interface Relief extends HeightGrid {
  /** The plane that the feet stand in, for a body centred on each cell. */
  planeM: Float32Array;
  slope: Surface['bodySlope'];
  /** From 1 on level, smooth ground to 0; also 0 on closed ground. */
  score: Float32Array;
}

export function measureRelief(grid: HeightGrid, surface: Surface): Relief {
  const { width, height, cellM } = grid;
  const { closed, bodySlope, riseM } = surface;
  const average = bodyAverager(surface);
  const knownM = grid.heightsM.map((heightM) => heightM || 0);
  const planeM = average(knownM);
  const varianceM2 = average(knownM.map((heightM, cell) => (heightM - planeM[cell]) ** 2));
  const within = (value: number, limit: number): number => Math.max(0, 1 - value / limit);

  const score = knownM.map((_, cell) => {
    if (closed[cell] !== 0) return 0;
    const gradient = Math.hypot(bodySlope.east[cell], bodySlope.north[cell]);
    // An even slope also rises across two cells, and is no step for that.
    const stepM = Math.abs(riseM[cell] - 2 * cellM * gradient);
    const roughnessM = Math.sqrt(Math.max(0, varianceM2[cell]));
    const sum =
      within(Math.atan(gradient), SLOPE_LIMIT_RAD) +
      within(stepM, STEP_LIMIT_M) +
      within(roughnessM, ROUGHNESS_LIMIT_M);
    return sum / 3;
  });
  return { width, height, cellM, heightsM: grid.heightsM, planeM, slope: bodySlope, score };
}

/**
 * ArtPlanner's steppable mask: 1 where the score passes and no drop or wide patch of bad ground lies in the next
 * cell. A foot may stand right beside a wall or a small hole.
 */
export function findFootholds(relief: Relief, leastScore: number): Float32Array {
  const { heightsM, score } = relief;
  const dilate = (values: Float32Array): Float32Array => blockMax(relief, values);
  const erode = (values: Float32Array): Float32Array =>
    dilate(values.map((value) => -value)).map((value) => -value);
  const [highestM, lowestM] = [dilate(heightsM), erode(heightsM)];
  const isByWall = (cell: number): boolean => highestM[cell] - heightsM[cell] > LEDGE_M;
  const isAboveDrop = (cell: number): boolean => heightsM[cell] - lowestM[cell] > LEDGE_M;

  const passes = score.map((value) => Number(value > leastScore));
  const sound = erode(dilate(passes)).map((filled, cell) => {
    if (isByWall(cell)) return 1;
    return isAboveDrop(cell) ? passes[cell] : filled;
  });
  return erode(sound).map((inner, cell) => (isByWall(cell) ? passes[cell] : passes[cell] * inner));
}
