import { HEADING_COUNT, HEADING_DX, HEADING_DY } from '#app/geometry/angles.ts';
import { shapeOf } from '#app/terrain/heightGrid.ts';
import type { Relief } from '../dem/Relief.ts';
import { edgeRunsM, neighbourOffsets } from '../fields/edgeCosts.ts';
import { closedCode } from '../ground/closedMask.ts';
import type { Surface } from '../ground/surface.ts';
import type { Pack, Priors, Survey } from '../packs/pack.ts';
import { surveyOfPriors } from '../packs/surveyOfPriors.ts';
import { SlopeResponse } from './SlopeResponse.ts';

const [UNKNOWN, STEP, SLOPE] = (['unknown', 'step', 'slope'] as const).map(closedCode);

/** The gentler side of a cell, so that a bank does not close the ledge beside it. Edges answer for their own rise. */
function gentler(before: number, after: number): number {
  if (Number.isNaN(before + after)) return before || after || 0;
  if (before * after <= 0) return 0;
  return Math.abs(before) < Math.abs(after) ? before : after;
}

/** The rim is closed, since the solver keeps off it. Windows on the planning grid reach it all the same. */
function measureOverview({ overview, hiddenBendsM }: Relief, stepM: number, steepest: number): Surface {
  const { width, height, cellM, heightsM, sourceCellM } = overview;
  const slope = { east: new Float32Array(heightsM.length), north: new Float32Array(heightsM.length) };
  const closed = new Uint8Array(heightsM.length).fill(UNKNOWN);
  const riseM = hiddenBendsM ?? new Float32Array(heightsM.length);
  const mostBendM = Math.max(stepM, steepest * sourceCellM);
  for (let row = 1; row < height - 1; row++) {
    for (let cell = row * width + 1; cell < (row + 1) * width - 1; cell++) {
      const hereM = heightsM[cell];
      if (Number.isNaN(hereM) || riseM[cell] === Infinity) continue;
      const east = gentler(hereM - heightsM[cell - 1], heightsM[cell + 1] - hereM) / cellM;
      const north = gentler(hereM - heightsM[cell - width], heightsM[cell + width] - hereM) / cellM;
      slope.east[cell] = east;
      slope.north[cell] = north;
      const isSteep = east * east + north * north > steepest * steepest;
      closed[cell] = riseM[cell] > mostBendM ? STEP : isSteep ? SLOPE : 0;
    }
  }
  return { ...shapeOf(overview), closed, footSlope: slope, bodySlope: slope, riseM };
}

function overviewPriors({ overview }: Relief, { bodySlope }: Surface, response: SlopeResponse): Priors {
  const { width, cellM, heightsM } = overview;
  const { priors: smooth, steepest } = response;
  const offsets = neighbourOffsets(width);
  const runsM = edgeRunsM(cellM);
  const [cosines, sines] = [HEADING_DX, HEADING_DY].map((steps) =>
    runsM.map((runM, heading) => (steps[heading] * cellM) / runM),
  );
  const [failure, contact, pace] = [0, 1, 2].map(() => new Float32Array(heightsM.length * HEADING_COUNT));
  for (let cell = 0, edge = 0; cell < heightsM.length; cell++) {
    const east = bodySlope.east[cell];
    const north = bodySlope.north[cell];
    for (let heading = 0; heading < HEADING_COUNT; heading++, edge++) {
      const next = cell + offsets[heading];
      const isOnMap = next >= 0 && next < heightsM.length;
      const along = isOnMap ? (heightsM[next] - heightsM[cell]) / runsM[heading] || 0 : 0;
      const across = north * cosines[heading] - east * sines[heading];
      const like = response.edgeFor(along, across);
      failure[edge] = along * along + across * across > steepest * steepest ? 1 : smooth.failure[like];
      contact[edge] = smooth.contact[like];
      pace[edge] = smooth.pace[like];
    }
  }
  const turnGain = new Float32Array(heightsM.length).fill(smooth.turnGain[response.edgeFor(0, 0) >> 3]);
  return { failure, contact, pace, turnGain };
}

/** Rates each edge of an overview as the pack rates smooth ground of that slope. */
export async function surveyOverview(
  relief: Relief,
  pack: Pack,
): Promise<{ surface: Surface; firm: Survey }> {
  const response = await SlopeResponse.of(pack);
  const surface = measureOverview(relief, pack.card.hardLimits.stepM, response.steepest);
  return { surface, firm: surveyOfPriors(relief.overview, overviewPriors(relief, surface, response)) };
}
