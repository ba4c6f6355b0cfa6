import { wrapRad } from '#app/geometry/angles.ts';
import type { MapPoint, Pose } from '#app/geometry/frames.ts';
import { GO2 } from '#app/robot/go2.ts';
import { cellAt, type GridShape } from '#app/terrain/heightGrid.ts';
import { closedAt, type ClosedMask } from '../../ground/closedMask.ts';
import { BODY_RADIUS_M, PLANNING_MARGIN_M } from '../../ground/footprint.ts';
import { distancesM } from '../../live/ground/distances.ts';
import { MOVE_SIZE, setMove, type Moves } from '../../packs/moves.ts';

/** The planning margin, less what cutting a move into slices may lose, so that the field's own path passes. */
export const LEAST_CLEARANCE_M = PLANNING_MARGIN_M - 0.005;

const HALF_LENGTH_M = GO2.lengthM / 2;
const HALF_WIDTH_M = GO2.widthM / 2;
/** Within one slice of a move, no corner of the body strays further than this from a straight line. */
const SLICE_M = 0.03;
/** `distancesM` is up to 8% too long. */
const DISTANCE_SHARE = 0.92;

/** The closed ground of one square of the map, laid out to measure many moves quickly. All around it is closed. */
export class Room {
  private readonly shape: GridShape;
  private readonly corner: MapPoint;
  private readonly awayM: Float32Array;
  /** For each cell, the first from there on that is closed and borders open ground. */
  private readonly nextRim: Int32Array;
  private readonly near: Float64Array;
  private readonly one: Moves = new Float64Array(MOVE_SIZE);

  /** A cell is closed if any of the masks, which share a grid, closes it. */
  constructor(masks: readonly ClosedMask[], centre: MapPoint, sideM: number) {
    const { cellM, firstColumn = 0, firstRow = 0 } = masks[0];
    const side = Math.round(sideM / cellM);
    const [west, south] = [centre.xM, centre.yM].map((middleM) => Math.round(middleM / cellM - side / 2));
    const closed = new Uint8Array(side * side).fill(1);
    for (let row = 1; row < side - 1; row++) {
      for (let column = 1; column < side - 1; column++) {
        let code = 0;
        for (const mask of masks)
          code ||= closedAt(mask, west - firstColumn + column, south - firstRow + row);
        closed[row * side + column] = code;
      }
    }
    this.shape = { width: side, height: side, cellM };
    this.corner = { xM: west * cellM, yM: south * cellM };
    this.awayM = distancesM(this.shape, (cell) => closed[cell] !== 0);
    this.nextRim = new Int32Array(closed.length + 1).fill(closed.length);
    const isOpen = (cell: number): boolean => cell >= 0 && cell < closed.length && closed[cell] === 0;
    for (let cell = closed.length - 1; cell >= 0; cell--) {
      const isRim =
        closed[cell] !== 0 &&
        (isOpen(cell - 1) || isOpen(cell + 1) || isOpen(cell - side) || isOpen(cell + side));
      this.nextRim[cell] = isRim ? cell : this.nextRim[cell + 1];
    }
    this.near = new Float64Array(2 * closed.length);
  }

  isOpen(xM: number, yM: number): boolean {
    return this.awayM[cellAt(this.shape, xM - this.corner.xM, yM - this.corner.yM)] > 0;
  }

  between(from: Pose, to: Pose, limitM = PLANNING_MARGIN_M): number {
    setMove(this.one, 0, from, to);
    return this.clearanceM(this.one, 0, limitM);
  }

  /** From the body to the nearest closed cell's centre, at its least over a move, up to `limitM`. Negative under it. */
  clearanceM(moves: Moves, move: number, limitM = PLANNING_MARGIN_M): number {
    const at = move * MOVE_SIZE;
    const eastM = moves[at + 3] - moves[at];
    const northM = moves[at + 4] - moves[at + 1];
    const xM = moves[at] + eastM / 2 - this.corner.xM;
    const yM = moves[at + 1] + northM / 2 - this.corner.yM;
    const awayM = this.awayM[cellAt(this.shape, xM, yM)];
    if (!(awayM > 0)) return -HALF_WIDTH_M;
    const reachM = Math.sqrt(eastM * eastM + northM * northM) / 2 + BODY_RADIUS_M + limitM;
    if (DISTANCE_SHARE * awayM - this.shape.cellM > reachM) return limitM;

    const end = this.gather(xM, yM, reachM);
    if (end === 0) return limitM;
    const { near } = this;
    const turnRad = wrapRad(moves[at + 5] - moves[at + 2]);
    const middleRad = moves[at + 2] + turnRad / 2;
    const sidewaysM = Math.abs(northM * Math.cos(middleRad) - eastM * Math.sin(middleRad));
    const slices = Math.max(1, Math.ceil((sidewaysM + BODY_RADIUS_M * Math.abs(turnRad)) / SLICE_M - 1e-6));
    // A move that turns is also measured at its two ends, as slices of no length.
    const ends = turnRad === 0 ? 0 : 1;

    let leastM = limitM;
    for (let slice = -ends; slice < slices + ends; slice++) {
      const isEnd = slice < 0 || slice === slices;
      const share = isEnd ? Math.sign(slice) / 2 : (slice + 0.5) / slices - 0.5;
      const cos = Math.cos(middleRad + share * turnRad);
      const sin = Math.sin(middleRad + share * turnRad);
      const stretch = isEnd ? 0 : 0.5 / slices;
      const halfLengthM = HALF_LENGTH_M + stretch * Math.abs(eastM * cos + northM * sin);
      const halfWidthM = HALF_WIDTH_M + stretch * Math.abs(northM * cos - eastM * sin);
      for (let point = 0; point < end; point += 2) {
        const x = near[point] - share * eastM;
        const y = near[point + 1] - share * northM;
        const asideM = Math.abs(y * cos - x * sin) - halfWidthM;
        if (asideM >= leastM) continue;
        const aheadM = Math.abs(x * cos + y * sin) - halfLengthM;
        const gapM =
          aheadM > 0 && asideM > 0 ? Math.sqrt(aheadM * aheadM + asideM * asideM) : Math.max(aheadM, asideM);
        if (gapM < leastM) leastM = gapM;
      }
    }
    return leastM;
  }

  /** Lists the rim within reach of a point in `near`, as offsets from it, and gives the list's length. */
  private gather(xM: number, yM: number, reachM: number): number {
    const { nextRim, near } = this;
    const { width: side, cellM } = this.shape;
    const firstColumn = Math.max(0, Math.floor((xM - reachM) / cellM));
    const lastColumn = Math.min(side - 1, Math.floor((xM + reachM) / cellM));
    const lastRow = Math.min(side - 1, Math.floor((yM + reachM) / cellM));
    let end = 0;
    for (let row = Math.max(0, Math.floor((yM - reachM) / cellM)); row <= lastRow; row++) {
      const northM = (row + 0.5) * cellM - yM;
      const first = row * side;
      for (let cell = nextRim[first + firstColumn]; cell <= first + lastColumn; cell = nextRim[cell + 1]) {
        const eastM = (cell - first + 0.5) * cellM - xM;
        if (eastM * eastM + northM * northM > reachM * reachM) continue;
        near[end++] = eastM;
        near[end++] = northM;
      }
    }
    return end;
  }
}
