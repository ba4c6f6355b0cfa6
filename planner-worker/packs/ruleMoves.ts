import { HEADING_COUNT, HEADING_STEP_RAD, wrapRad } from '#app/geometry/angles.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { cellAt, columnAt, rowAt, heightAt, type HeightGrid } from '#app/terrain/heightGrid.ts';
import type { Surfaces } from '#app/terrain/surfaces.ts';
import { strideCount } from '../ground/strides.ts';
import { surfaceEnergyAt, walkingEnergyJ, type EnergyModel } from './energy.ts';
import { createCosts, levelTimeS, MOVE_SIZE, type MovePredictor } from './moves.ts';
import type { Priors } from './pack.ts';

/** The turning gain of easy ground, where a turn takes its level time. */
export const LEVEL_TURN_GAIN = 2;
/** A move is rated along its direction. One much shorter than this has none, and takes the heading that it ends with. */
const DIRECTION_M = 0.002;
const LEAST_S = 1e-4;

/** Between cells and between headings, so that an optimiser finds a slope and not a staircase. */
function priorAt(values: Float32Array, grid: HeightGrid, xM: number, yM: number, heading: number): number {
  const { width, height } = grid;
  const x = clamp(columnAt(grid, xM) - 0.5, 0, width - 1.001);
  const y = clamp(rowAt(grid, yM) - 0.5, 0, height - 1.001);
  const east = x - (x | 0);
  const north = y - (y | 0);
  const left = heading - Math.floor(heading);
  const southWest = ((y | 0) * width + (x | 0)) * HEADING_COUNT;
  let sum = 0;
  for (let side = 0; side < 2; side++) {
    const low = southWest + ((Math.floor(heading) + side) & 7);
    const high = low + width * HEADING_COUNT;
    const south = values[low] + east * (values[low + HEADING_COUNT] - values[low]);
    const above = values[high] + east * (values[high + HEADING_COUNT] - values[high]);
    sum += (side === 0 ? 1 - left : left) * (south + north * (above - south));
  }
  return sum;
}

/**
 * Motion costs without a network. A move takes its level time at the mean pace of the ground that it crosses, its
 * energy follows from the energy model, and its risk is that of a metre of its worst spot.
 */
export function ruleMoves(
  grid: HeightGrid,
  priors: Priors,
  model: EnergyModel,
  surfaces?: Surfaces,
): MovePredictor {
  const { failure, pace, turnGain } = priors;
  return (moves) => {
    const costs = createCosts(moves.length / MOVE_SIZE);
    for (let move = 0, at = 0; at < moves.length; move++, at += MOVE_SIZE) {
      const xM = moves[at];
      const yM = moves[at + 1];
      const eastM = moves[at + 3] - xM;
      const northM = moves[at + 4] - yM;
      const turnRad = wrapRad(moves[at + 5] - moves[at + 2]);
      const runM = Math.sqrt(eastM * eastM + northM * northM);
      const heading = (runM > DIRECTION_M ? Math.atan2(northM, eastM) : moves[at + 5]) / HEADING_STEP_RAD;

      const strides = strideCount(grid, eastM, northM);
      let meanPace = 0;
      let risk = 0;
      for (let stride = 0; stride < strides; stride++) {
        const x = xM + (eastM * stride) / strides;
        const y = yM + (northM * stride) / strides;
        meanPace += priorAt(pace, grid, x, y, heading) / strides;
        risk = Math.max(risk, priorAt(failure, grid, x, y, heading));
      }

      const cell = cellAt(grid, xM + eastM / 2, yM + northM / 2);
      const cos = meanPace * Math.cos(moves[at + 2] + turnRad / 2);
      const sin = meanPace * Math.sin(moves[at + 2] + turnRad / 2);
      const slowTurnRad = cell < 0 ? turnRad : turnRad * Math.max(1, turnGain[cell] / LEVEL_TURN_GAIN);
      const timeS = Math.max(
        LEAST_S,
        levelTimeS(eastM * cos + northM * sin, northM * cos - eastM * sin, slowTurnRad),
      );
      const riseM = heightAt(grid, xM + eastM, yM + northM) - heightAt(grid, xM, yM) || 0;
      costs.timeS[move] = timeS;
      costs.energyJ[move] = walkingEnergyJ(model, runM, riseM, timeS, surfaceEnergyAt(model, surfaces, cell));
      costs.risk[move] = risk;
    }
    return Promise.resolve(costs);
  };
}
