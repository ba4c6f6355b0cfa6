import { clamp } from '#app/geometry/scalars.ts';
import type { Ground } from './ground.ts';

export const FIELD_CELL_M = 0.05;
const HALF_CELLS = 36;
export const FIELD_SIDE = 2 * HALF_CELLS + 1;
export const FIELD_HALF_WIDTH_M = HALF_CELLS * FIELD_CELL_M;
/** The field holds ground this far above and below its origin, and a hole is this deep. */
export const FIELD_HALF_HEIGHT_M = 4;
/** A robot may stray this far from the centre: its legs and a 1.6 m × 1 m scan still lie on the field. */
export const FIELD_ROAM_M = 0.8;

/**
 * The patch of ground that MuJoCo sees. Physics runs in this window's frame, so its numbers stay small on a map
 * of any size. The window moves by whole cells, which leaves the ground under the feet as it was.
 */
export class GroundWindow {
  /** The window's origin in the map frame. */
  xM = 0;
  yM = 0;
  zM = 0;
  /** As MuJoCo takes them: rows along y, and 0 to 1 from the bottom of the field to its top. */
  readonly levels = new Float32Array(FIELD_SIDE * FIELD_SIDE);

  centreOn(ground: Ground, xM: number, yM: number, zM: number): void {
    this.xM = nearestVertexM(ground, xM);
    this.yM = nearestVertexM(ground, yM);
    this.zM = zM;
    const { levels } = this;
    for (let row = 0; row < FIELD_SIDE; row++) {
      const rowM = this.yM + (row - HALF_CELLS) * FIELD_CELL_M;
      for (let column = 0; column < FIELD_SIDE; column++) {
        const heightM = ground.heightM(this.xM + (column - HALF_CELLS) * FIELD_CELL_M, rowM) - zM;
        const level = 0.5 + heightM / (2 * FIELD_HALF_HEIGHT_M);
        levels[row * FIELD_SIDE + column] = level > 0 ? Math.min(level, 1) : 0;
      }
    }
  }

  /** The height of MuJoCo's own triangles, all in the window's frame. A ray would cost a thousand times more. */
  heightM(xM: number, yM: number): number {
    const x = clamp(xM / FIELD_CELL_M + HALF_CELLS, 0, FIELD_SIDE - 1);
    const y = clamp(yM / FIELD_CELL_M + HALF_CELLS, 0, FIELD_SIDE - 1);
    const column = Math.min(x | 0, FIELD_SIDE - 2);
    const row = Math.min(y | 0, FIELD_SIDE - 2);
    const east = x - column;
    const north = y - row;
    const { levels } = this;
    const corner = row * FIELD_SIDE + column;
    const near = levels[corner];
    const far = levels[corner + FIELD_SIDE + 1];
    const side = levels[east > north ? corner + 1 : corner + FIELD_SIDE];
    const level = near + (side - near) * Math.max(east, north) + (far - side) * Math.min(east, north);
    return (level - 0.5) * 2 * FIELD_HALF_HEIGHT_M;
  }
}

function nearestVertexM({ sampleAtM }: Ground, positionM: number): number {
  return sampleAtM + Math.round((positionM - sampleAtM) / FIELD_CELL_M) * FIELD_CELL_M;
}
