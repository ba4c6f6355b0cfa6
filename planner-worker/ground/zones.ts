import { demToMap, type MapFrame } from '#app/geometry/frames.ts';
import { clamp, lerp } from '#app/geometry/scalars.ts';
import type { Zone } from '#app/mission/mission.ts';
import type { GridShape } from '#app/terrain/heightGrid.ts';
import { closedCode, type ClosedMask } from './closedMask.ts';

/** A polygon's side, in cells. */
interface Side {
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
}

/** Receives the columns `from` up to but not including `to` of one row. */
type Paint = (row: number, from: number, to: number) => void;

function sidesOf({ polygon }: Zone, frame: MapFrame, cellM: number): Side[] {
  const corners = polygon.map((corner) => demToMap(frame, corner));
  return corners.map((from, index) => {
    const to = corners[(index + 1) % corners.length];
    return { fromX: from.xM / cellM, fromY: from.yM / cellM, toX: to.xM / cellM, toY: to.yM / cellM };
  });
}

function xAt({ fromX, fromY, toX, toY }: Side, y: number): number {
  return lerp(fromX, toX, clamp((y - fromY) / (toY - fromY), 0, 1));
}

/** Cells whose centres the outline winds round. A hand-drawn loop that overlaps itself has no hole. */
function paintInside(sides: Side[], rows: number, paint: Paint): void {
  for (let row = 0; row < rows; row++) {
    const y = row + 0.5;
    const crossings = sides
      .filter((side) => side.fromY <= y !== side.toY <= y)
      .map((side) => ({ x: xAt(side, y), turn: Math.sign(side.toY - side.fromY) }))
      .sort((a, b) => a.x - b.x);
    let winding = 0;
    crossings.forEach(({ x, turn }, index) => {
      if (winding !== 0) paint(row, Math.round(crossings[index - 1].x), Math.round(x));
      winding += turn;
    });
  }
}

/** Cells that the outline passes through, so that a zone thinner than a cell still closes ground. */
function paintOutline(sides: Side[], rows: number, paint: Paint): void {
  for (const side of sides) {
    const lastRow = Math.min(rows - 1, Math.max(side.fromY, side.toY));
    for (let row = Math.max(0, Math.floor(Math.min(side.fromY, side.toY))); row <= lastRow; row++) {
      const xs = side.fromY === side.toY ? [side.fromX, side.toX] : [xAt(side, row), xAt(side, row + 1)];
      paint(row, Math.floor(Math.min(...xs)), Math.floor(Math.max(...xs)) + 1);
    }
  }
}

function painter({ width }: GridShape, cells: Uint8Array, value: number): Paint {
  return (row, from, to) =>
    cells.fill(value, row * width + clamp(from, 0, width), row * width + clamp(to, 0, width));
}

/** Closes every cell that touches a keep-out zone and, if there are keep-in zones, every cell outside them all. */
export function closeZones(mask: ClosedMask, frame: MapFrame, zones: Zone[]): ClosedMask {
  const { width, height, cellM } = mask;
  const outlines = (kind: Zone['kind']): Side[][] =>
    zones.filter((zone) => zone.kind === kind).map((zone) => sidesOf(zone, frame, cellM));
  const keepIns = outlines('keep-in');

  const isBarred = new Uint8Array(width * height).fill(keepIns.length > 0 ? 1 : 0);
  for (const sides of keepIns) paintInside(sides, height, painter(mask, isBarred, 0));
  for (const sides of outlines('keep-out')) {
    paintInside(sides, height, painter(mask, isBarred, 1));
    paintOutline(sides, height, painter(mask, isBarred, 1));
  }
  const zone = closedCode('zone');
  const closed = mask.closed.map((code, cell) => (isBarred[cell] ? Math.max(code, zone) : code));
  return { width, height, cellM, closed };
}
