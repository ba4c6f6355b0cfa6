import { bearingRad, distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { GO2 } from '#app/robot/go2.ts';
import { columnAt, columnXM, rowAt, rowYM } from '#app/terrain/heightGrid.ts';
import { closedAt, type ClosedMask } from './closedMask.ts';

/**
 * A plan keeps the body this far from the centre of any closed cell: up to 0.07 m of that is the cell itself,
 * and the rest is for the tracker.
 */
export const PLANNING_MARGIN_M = 0.13;

const HALF_LENGTH_M = GO2.lengthM / 2;
const HALF_WIDTH_M = GO2.widthM / 2;
/** The circle that the body sweeps when it turns on the spot. */
export const BODY_RADIUS_M = Math.hypot(HALF_LENGTH_M, HALF_WIDTH_M);
/** Between two samples of a turn, the margin around a corner is short by about a millimetre. */
const TURN_SAMPLE_RAD = 0.08;

/** The ground that the body and its margin pass over in one motion. */
export interface Sweep {
  centre: MapPoint;
  /** Nothing further than this from the centre is covered, along each axis. */
  reachM: { x: number; y: number };
  /** Takes a point relative to the centre. */
  covers(eastM: number, northM: number): boolean;
}

function rectangleSweep(centre: MapPoint, yawRad: number, halfLengthM: number, marginM: number): Sweep {
  const cos = Math.cos(yawRad);
  const sin = Math.sin(yawRad);
  return {
    centre,
    reachM: {
      x: Math.abs(cos) * halfLengthM + Math.abs(sin) * HALF_WIDTH_M + marginM,
      y: Math.abs(sin) * halfLengthM + Math.abs(cos) * HALF_WIDTH_M + marginM,
    },
    covers: (eastM, northM) => {
      const aheadM = Math.max(0, Math.abs(eastM * cos + northM * sin) - halfLengthM);
      const asideM = Math.max(0, Math.abs(northM * cos - eastM * sin) - HALF_WIDTH_M);
      return aheadM * aheadM + asideM * asideM < marginM * marginM;
    },
  };
}

export function standSweep(pose: Pose, marginM = PLANNING_MARGIN_M): Sweep {
  return rectangleSweep(pose, pose.yawRad, HALF_LENGTH_M, marginM);
}

/** Walking straight from one point to another, facing that way. */
export function walkSweep(from: MapPoint, to: MapPoint, marginM = PLANNING_MARGIN_M): Sweep {
  const middle = { xM: (from.xM + to.xM) / 2, yM: (from.yM + to.yM) / 2 };
  return rectangleSweep(middle, bearingRad(from, to), HALF_LENGTH_M + distanceM(from, to) / 2, marginM);
}

/** Turning on the spot; a positive angle turns left. */
export function turnSweep(pose: Pose, turnRad: number, marginM = PLANNING_MARGIN_M): Sweep {
  const radiusM = BODY_RADIUS_M + marginM;
  const steps = Math.max(1, Math.ceil(Math.abs(turnRad) / TURN_SAMPLE_RAD));
  let stances: Sweep[] | undefined;
  return {
    centre: pose,
    reachM: { x: radiusM, y: radiusM },
    covers: (eastM, northM) => {
      if (eastM * eastM + northM * northM >= radiusM * radiusM) return false;
      stances ??= Array.from({ length: steps + 1 }, (_, step) =>
        rectangleSweep(pose, pose.yawRad + (turnRad * step) / steps, HALF_LENGTH_M, marginM),
      );
      return stances.some((stance) => stance.covers(eastM, northM));
    },
  };
}

/** Offers each closed cell under a sweep to `accept`, and says whether it took one. */
export function someClosedUnder(
  mask: ClosedMask,
  sweep: Sweep,
  accept: (column: number, row: number) => boolean,
): boolean {
  const { centre, reachM } = sweep;
  const firstColumn = Math.floor(columnAt(mask, centre.xM - reachM.x));
  const lastColumn = Math.floor(columnAt(mask, centre.xM + reachM.x));
  const lastRow = Math.floor(rowAt(mask, centre.yM + reachM.y));
  for (let row = Math.floor(rowAt(mask, centre.yM - reachM.y)); row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      if (closedAt(mask, column, row) === 0) continue;
      const isCovered = sweep.covers(columnXM(mask, column) - centre.xM, rowYM(mask, row) - centre.yM);
      if (isCovered && accept(column, row)) return true;
    }
  }
  return false;
}

export function isClear(mask: ClosedMask, sweep: Sweep): boolean {
  return !someClosedUnder(mask, sweep, () => true);
}

/** From the body's outline to the nearest closed cell's centre, up to `limitM`. Negative when one is under it. */
export function bodyClearanceM(mask: ClosedMask, pose: Pose, limitM: number): number {
  const cos = Math.cos(pose.yawRad);
  const sin = Math.sin(pose.yawRad);
  let leastM = limitM;
  someClosedUnder(mask, standSweep(pose, Math.max(limitM, mask.cellM)), (column, row) => {
    const eastM = columnXM(mask, column) - pose.xM;
    const northM = rowYM(mask, row) - pose.yM;
    const aheadM = Math.abs(eastM * cos + northM * sin) - HALF_LENGTH_M;
    const asideM = Math.abs(northM * cos - eastM * sin) - HALF_WIDTH_M;
    leastM = Math.min(
      leastM,
      aheadM > 0 && asideM > 0 ? Math.hypot(aheadM, asideM) : Math.max(aheadM, asideM),
    );
    return false;
  });
  return leastM;
}
