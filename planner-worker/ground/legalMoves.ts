import { HEADING_COUNT, HEADING_DX, HEADING_DY, HEADING_STEP_RAD } from '#app/geometry/angles.ts';
import { shapeOf } from '#app/terrain/heightGrid.ts';
import { closedAt, type ClosedMask } from './closedMask.ts';
import { turnSweep, walkSweep, type Sweep } from './footprint.ts';

export const ALL_HEADINGS = 0xff;
/** No sweep of one move or turn reaches further from its cell. */
const STENCIL_RADIUS_CELLS = 7;

/** What the footprint can do at each cell without touching closed ground, as one bit for each heading. */
export interface Ground extends ClosedMask {
  /** Bit h: it can walk to the next cell along heading h. */
  movable: Uint8Array;
  /** Bit h: it can turn between headings h and h + 1. */
  turnable: Uint8Array;
}

/** What a closed cell forbids to a robot that stands `columns` and `rows` away from it. */
interface Shadow {
  columns: number;
  rows: number;
  moves: number;
  turns: number;
}

function shadowsOfOneCell(cellM: number): Shadow[] {
  const headings = Array.from({ length: HEADING_COUNT }, (_, heading) => heading);
  const origin = { xM: 0, yM: 0 };
  const moves = headings.map((h) =>
    walkSweep(origin, { xM: HEADING_DX[h] * cellM, yM: HEADING_DY[h] * cellM }),
  );
  const turns = headings.map((h) => turnSweep({ ...origin, yawRad: h * HEADING_STEP_RAD }, HEADING_STEP_RAD));

  const shadows: Shadow[] = [];
  for (let rows = -STENCIL_RADIUS_CELLS; rows <= STENCIL_RADIUS_CELLS; rows++) {
    for (let columns = -STENCIL_RADIUS_CELLS; columns <= STENCIL_RADIUS_CELLS; columns++) {
      const bits = (sweeps: Sweep[]): number =>
        sweeps.reduce((set, sweep, heading) => {
          const isHit = sweep.covers(-columns * cellM - sweep.centre.xM, -rows * cellM - sweep.centre.yM);
          return isHit ? set | (1 << heading) : set;
        }, 0);
      shadows.push({ columns, rows, moves: bits(moves), turns: bits(turns) });
    }
  }
  return shadows.filter((shadow) => shadow.moves | shadow.turns);
}

function isBuried(mask: ClosedMask, column: number, row: number): boolean {
  for (let heading = 0; heading < HEADING_COUNT; heading++) {
    if (closedAt(mask, column + HEADING_DX[heading], row + HEADING_DY[heading]) === 0) return false;
  }
  return true;
}

export function findLegalMoves(mask: ClosedMask): Ground {
  const { width, height, cellM, closed } = mask;
  const movable = closed.map((code) => (code === 0 ? ALL_HEADINGS : 0));
  const turnable = movable.slice();
  const shadows = shadowsOfOneCell(cellM);

  // The ring just off the map casts shadows too. A footprint that covers a buried cell also covers its rim.
  for (let row = -1; row <= height; row++) {
    for (let column = -1; column <= width; column++) {
      if (closedAt(mask, column, row) === 0 || isBuried(mask, column, row)) continue;
      for (const shadow of shadows) {
        const x = column + shadow.columns;
        const y = row + shadow.rows;
        if (x < 0 || x >= width || y < 0 || y >= height) continue;
        movable[y * width + x] &= ~shadow.moves;
        turnable[y * width + x] &= ~shadow.turns;
      }
    }
  }
  return { ...shapeOf(mask), closed, movable, turnable };
}
