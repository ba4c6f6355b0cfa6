import { demToMap, type DemPoint, type MapFrame } from '#app/geometry/frames.ts';
import { clamp, lerp } from '#app/geometry/scalars.ts';
import { columnAt, rowAt, type GridShape } from '#app/terrain/heightGrid.ts';

/** A polygon's side, in cells. */
export interface Side {
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
}

/** Receives the columns `from` up to but not including `to` of one row. */
export type Paint = (row: number, from: number, to: number) => void;

/** Under "non-zero" a loop that overlaps itself has no hole. Under "even-odd" a ring within a ring is one. */
type FillRule = 'non-zero' | 'even-odd';

export function sidesOf(ring: DemPoint[], frame: MapFrame, grid: GridShape): Side[] {
  const corners = ring.map((corner) => demToMap(frame, corner));
  return corners.map((from, index) => {
    const to = corners[(index + 1) % corners.length];
    return {
      fromX: columnAt(grid, from.xM),
      fromY: rowAt(grid, from.yM),
      toX: columnAt(grid, to.xM),
      toY: rowAt(grid, to.yM),
    };
  });
}

function xAt({ fromX, fromY, toX, toY }: Side, y: number): number {
  return lerp(fromX, toX, clamp((y - fromY) / (toY - fromY), 0, 1));
}

/** Cells whose centres lie inside. */
export function paintInside(sides: Side[], rows: number, paint: Paint, rule: FillRule = 'non-zero'): void {
  const crossingsByRow = new Map<number, { x: number; turn: number }[]>();
  for (const side of sides) {
    const turn = Math.sign(side.toY - side.fromY);
    const [firstRow, endRow] = [side.fromY, side.toY]
      .map((y) => clamp(Math.ceil(y - 0.5), 0, rows))
      .sort((a, b) => a - b);
    for (let row = firstRow; row < endRow; row++) {
      const crossings = crossingsByRow.get(row) ?? [];
      crossings.push({ x: xAt(side, row + 0.5), turn });
      crossingsByRow.set(row, crossings);
    }
  }
  for (const [row, crossings] of crossingsByRow) {
    crossings.sort((a, b) => a.x - b.x);
    let winding = 0;
    crossings.forEach(({ x, turn }, index) => {
      const isInside = (rule === 'even-odd' ? winding % 2 : winding) !== 0;
      if (isInside) paint(row, Math.round(crossings[index - 1].x), Math.round(x));
      winding += turn;
    });
  }
}

/** Cells that the outline passes through. */
export function paintOutline(sides: Side[], rows: number, paint: Paint): void {
  for (const side of sides) {
    const lastRow = Math.min(rows - 1, Math.max(side.fromY, side.toY));
    for (let row = Math.max(0, Math.floor(Math.min(side.fromY, side.toY))); row <= lastRow; row++) {
      const xs = side.fromY === side.toY ? [side.fromX, side.toX] : [xAt(side, row), xAt(side, row + 1)];
      paint(row, Math.floor(Math.min(...xs)), Math.floor(Math.max(...xs)) + 1);
    }
  }
}

/** Cells whose centres lie within `radius` cells of a side: a disc at each end, and the band between. */
export function paintAround(side: Side, radius: number, rows: number, paint: Paint): void {
  const { fromX, fromY, toX, toY } = side;
  for (const [x, y] of [
    [fromX, fromY],
    [toX, toY],
  ]) {
    const endRow = Math.min(rows, y + radius - 0.5);
    for (let row = Math.max(0, Math.ceil(y - radius - 0.5)); row < endRow; row++) {
      const halfChord = Math.sqrt(Math.max(0, radius ** 2 - (row + 0.5 - y) ** 2));
      paint(row, Math.round(x - halfChord), Math.round(x + halfChord));
    }
  }
  const length = Math.hypot(toX - fromX, toY - fromY);
  if (length === 0) return;
  const [leftX, leftY] = [(radius * (fromY - toY)) / length, (radius * (toX - fromX)) / length];
  const left = { fromX: fromX + leftX, fromY: fromY + leftY, toX: toX + leftX, toY: toY + leftY };
  const right = { fromX: toX - leftX, fromY: toY - leftY, toX: fromX - leftX, toY: fromY - leftY };
  const link = (a: Side, b: Side): Side => ({ fromX: a.toX, fromY: a.toY, toX: b.fromX, toY: b.fromY });
  paintInside([left, link(left, right), right, link(right, left)], rows, paint);
}

export function painter(
  { width }: GridShape,
  cells: Uint8Array | Uint32Array | Float64Array,
  value: number,
): Paint {
  return (row, from, to) =>
    cells.fill(value, row * width + clamp(from, 0, width), row * width + clamp(to, 0, width));
}
