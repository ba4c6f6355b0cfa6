import { HEADING_COUNT, HEADING_DX, HEADING_DY, toRad } from '#app/geometry/angles.ts';
import type { MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import type { HeightGrid } from '#app/terrain/heightGrid.ts';
import { forCellsNear, smoothStep } from './surface.ts';

/** How far each cell belongs to each kind of ground, from 0 to 1. All are 0 where the ground must stay as it is. */
export type Regions = Record<'flat' | 'slope' | 'rough' | 'edge', Float32Array>;

/** A cell is compared with the ground this far away, about a foot's stride. */
const SPAN_M = 0.2;

// Each pair is where a kind of ground begins and where it is whole, so that no border leaves a step.
const PROTECTED_M = [0.8, 1.3] as const;
const SLOPE_GRADE = [Math.tan(toRad(6)), Math.tan(toRad(10))] as const;
const ROUGH_BEND_M = [0.006, 0.015] as const;
const EDGE_BEND_M = [0.04, 0.07] as const;
const HARD_RISE_M = [0.2, 0.25] as const;

/** Sorts ground by its slope, and by its bend: how far a cell lies from the line between its neighbours. */
export function findRegions(surface: HeightGrid, protectedPoints: readonly MapPoint[]): Regions {
  const { width, height, cellM, heightsM } = surface;
  const span = Math.max(1, Math.round(SPAN_M / cellM));
  const [flat, slope, rough, edge] = Array.from({ length: 4 }, () => new Float32Array(heightsM.length));
  const heightOf = (column: number, row: number): number =>
    heightsM[clamp(row, 0, height - 1) * width + clamp(column, 0, width - 1)];

  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const cell = row * width + column;
      let riseM = 0;
      let bendM = 0;
      let grade = 0;
      for (let heading = 0; heading < HEADING_COUNT / 2; heading++) {
        const isDiagonal = heading % 2 === 1;
        const cells = isDiagonal ? Math.round(span * Math.SQRT1_2) : span;
        const east = cells * HEADING_DX[heading];
        const north = cells * HEADING_DY[heading];
        const aheadM = heightOf(column + east, row + north) - heightsM[cell];
        const behindM = heightOf(column - east, row - north) - heightsM[cell];
        riseM = Math.max(riseM, Math.abs(aheadM), Math.abs(behindM));
        bendM = Math.max(bendM, Math.abs(aheadM + behindM) / 2);
        grade = Math.max(
          grade,
          Math.abs(aheadM - behindM) / (2 * cellM * Math.sqrt(east * east + north * north)),
        );
      }
      if (Number.isNaN(riseM)) continue;
      const soft = 1 - smoothStep(HARD_RISE_M[0], HARD_RISE_M[1], riseM);
      const sloped = smoothStep(SLOPE_GRADE[0], SLOPE_GRADE[1], grade);
      const uneven = smoothStep(ROUGH_BEND_M[0], ROUGH_BEND_M[1], bendM);
      const broken = smoothStep(EDGE_BEND_M[0], EDGE_BEND_M[1], bendM);
      flat[cell] = soft * (1 - uneven) * (1 - sloped);
      slope[cell] = soft * (1 - uneven) * sloped;
      rough[cell] = soft * uneven * (1 - broken);
      edge[cell] = soft * broken;
    }
  }

  const regions = { flat, slope, rough, edge };
  for (const point of protectedPoints) {
    forCellsNear(surface, point, PROTECTED_M[1], (cell, eastM, northM) => {
      const exposed = smoothStep(...PROTECTED_M, Math.hypot(eastM, northM));
      for (const region of Object.values(regions)) region[cell] *= exposed;
    });
  }
  return regions;
}
