import type { Pose } from '#app/geometry/frames.ts';
import { GO2 } from '#app/robot/go2.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import type { Relief } from './footholds.ts';

const TORSO_UNDERSIDE_M = 0.21;
/** The centres of the four reach boxes, and half their size. */
const REACH = { aheadM: 0.193, asideM: 0.142, halfSideM: 0.075, halfHeightM: 0.07 };
const ALL_FEET = 0b1111;
const RADIUS_CELLS = 4;

/** ArtPlanner's check: the torso's box misses the terrain, and each leg's reach box holds a foothold. */
export function isPoseValid(relief: Relief, footholds: Float32Array, { xM, yM, yawRad }: Pose): boolean {
  const { width, height, cellM, heightsM, planeM, slope } = relief;
  const centre = cellAt(relief, xM, yM);
  if (centre < 0) return false;
  const centreColumn = centre % width;
  const centreRow = (centre - centreColumn) / width;
  const firstColumn = Math.max(0, centreColumn - RADIUS_CELLS);
  const lastColumn = Math.min(width - 1, centreColumn + RADIUS_CELLS);
  const lastRow = Math.min(height - 1, centreRow + RADIUS_CELLS);
  const cos = Math.cos(yawRad);
  const sin = Math.sin(yawRad);

  let feet = 0;
  for (let row = Math.max(0, centreRow - RADIUS_CELLS); row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      const eastM = (column + 0.5) * cellM - xM;
      const northM = (row + 0.5) * cellM - yM;
      const aheadM = eastM * cos + northM * sin;
      const leftM = northM * cos - eastM * sin;
      if (Math.abs(aheadM) > GO2.lengthM / 2 || Math.abs(leftM) > REACH.asideM + REACH.halfSideM) continue;

      const cell = row * width + column;
      const tiltM =
        cellM * ((column - centreColumn) * slope.east[centre] + (row - centreRow) * slope.north[centre]);
      const aboveM = heightsM[cell] - planeM[centre] - tiltM;
      if (aboveM > TORSO_UNDERSIDE_M && Math.abs(leftM) <= GO2.widthM / 2) return false;
      const isInReach =
        Math.abs(Math.abs(aheadM) - REACH.aheadM) <= REACH.halfSideM &&
        Math.abs(leftM) >= REACH.asideM - REACH.halfSideM &&
        Math.abs(aboveM) <= REACH.halfHeightM;
      if (isInReach && footholds[cell] === 1) feet |= 1 << ((aheadM > 0 ? 2 : 0) + (leftM > 0 ? 1 : 0));
    }
  }
  return feet === ALL_FEET;
}
