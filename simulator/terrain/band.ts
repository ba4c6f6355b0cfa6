import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { lerp } from '#app/geometry/scalars.ts';
import type { HeightGrid } from '#app/terrain/heightGrid.ts';
import { between, nearestShare } from './paths.ts';
import { forCellsNear, smoothStep } from './surface.ts';

export interface BandPoint extends MapPoint {
  zM: number;
}

/** A strip of ground that is level from side to side: a ridge, a ramp, or a cut through higher ground. */
export interface Band {
  path: BandPoint[];
  widthM: number;
  /** The further width, on each side, over which the band meets the ground around it. */
  shoulderM: number;
}

/** Cuts and fills the ground to the heights of the band's path. */
export function gradeBand(grid: HeightGrid, { path, widthM, shoulderM }: Band): void {
  const { heightsM } = grid;
  const reachM = widthM / 2 + shoulderM;
  const nearestM = new Float32Array(heightsM.length).fill(Infinity);
  const gradesM = new Float32Array(heightsM.length);
  const touched: number[] = [];
  path.slice(1).forEach((to, leg) => {
    const from = path[leg];
    const middle = between(from, to, 0.5);
    forCellsNear(grid, middle, distanceM(from, to) / 2 + reachM, (cell, eastM, northM) => {
      const xM = middle.xM + eastM;
      const yM = middle.yM + northM;
      const share = nearestShare(from, to, xM, yM);
      const awayM = Math.sqrt(
        (xM - lerp(from.xM, to.xM, share)) ** 2 + (yM - lerp(from.yM, to.yM, share)) ** 2,
      );
      if (awayM >= Math.min(reachM, nearestM[cell])) return;
      if (nearestM[cell] === Infinity) touched.push(cell);
      nearestM[cell] = awayM;
      gradesM[cell] = lerp(from.zM, to.zM, share);
    });
  });
  for (const cell of touched) {
    heightsM[cell] = lerp(heightsM[cell], gradesM[cell], smoothStep(reachM, widthM / 2, nearestM[cell]));
  }
}
