import type { MapPoint } from '#app/geometry/frames.ts';
import type { Random } from '#app/random.ts';
import { createHeightGrid, type HeightGrid } from '#app/terrain/heightGrid.ts';
import type { Ground } from './physics/ground.ts';

/** The Go2's own map of the ground around it, with the map frame's axes and datum. NaN is ground it cannot see. */
export interface HeightMap extends HeightGrid {
  /** The south-west corner of cell 0, in the map frame. */
  corner: MapPoint;
}

const SIDE = 128;
const CELL_M = 0.06;
/** The standard deviation of a height, beside the robot and for each metre of range. */
const NOISE_M = 0.005;
const NOISE_M_PER_M = 0.004;
/** A beam has a width, so ground this little below the line of sight still returns it. */
const GRAZE_M = 0.02;

/** One sweep of the lidar from `eye`. Ground behind a rise stays unknown. */
export function senseHeightMap(ground: Ground, eye: MapPoint & { zM: number }, random: Random): HeightMap {
  const middle = SIDE / 2;
  const corner = {
    xM: (Math.floor(eye.xM / CELL_M) - middle) * CELL_M,
    yM: (Math.floor(eye.yM / CELL_M) - middle) * CELL_M,
  };
  const shape = { width: SIDE, height: SIDE, cellM: CELL_M };
  const trueM = createHeightGrid(shape, (xM, yM) => ground.heightM(corner.xM + xM, corner.yM + yM)).heightsM;
  const heightsM = new Float32Array(SIDE * SIDE).fill(NaN);

  const castBeam = (columns: number, rows: number): void => {
    const steps = Math.max(Math.abs(columns), Math.abs(rows));
    const stepM = (Math.hypot(columns, rows) / steps) * CELL_M;
    let horizon = -Infinity;
    for (let step = 0; step <= steps; step++) {
      const row = middle + Math.round((rows * step) / steps);
      const cell = row * SIDE + middle + Math.round((columns * step) / steps);
      const rangeM = Math.max(step, 0.5) * stepM;
      const riseM = trueM[cell] - eye.zM;
      if (riseM + GRAZE_M >= horizon * rangeM && Number.isNaN(heightsM[cell])) {
        heightsM[cell] = trueM[cell] + random.normal() * (NOISE_M + NOISE_M_PER_M * rangeM);
      }
      if (riseM > horizon * rangeM) horizon = riseM / rangeM;
    }
  };
  for (let along = -middle; along < middle; along++) {
    for (const edge of [-middle, middle - 1]) {
      castBeam(along, edge);
      castBeam(edge, along);
    }
  }
  return { ...shape, corner, heightsM };
}
