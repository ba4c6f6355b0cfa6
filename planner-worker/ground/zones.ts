import type { MapFrame } from '#app/geometry/frames.ts';
import type { Zone } from '#app/mission/mission.ts';
import { shapeOf, type GridShape } from '#app/terrain/heightGrid.ts';
import { closedCode, type ClosedMask } from './closedMask.ts';
import { painter, paintInside, paintOutline, sidesOf, type Side } from './polygons.ts';

/** From a cell's centre to just inside its edge, so that an outline along that edge leaves the cell whole. */
const TO_EDGE = 0.499;
const CELL_POINTS = [
  [0, 0],
  [-TO_EDGE, -TO_EDGE],
  [-TO_EDGE, TO_EDGE],
  [TO_EDGE, -TO_EDGE],
  [TO_EDGE, TO_EDGE],
];

/** Cells with their centre or a corner outside all the outlines. Closing the outlines would wall off zones that adjoin. */
function barOutside(grid: GridShape, outlines: Side[][], isBarred: Uint8Array): void {
  const isOutside = new Uint8Array(isBarred.length);
  for (const [x, y] of CELL_POINTS) {
    isOutside.fill(1);
    for (const sides of outlines) {
      const shifted = sides.map(({ fromX, fromY, toX, toY }) => ({
        fromX: fromX - x,
        fromY: fromY - y,
        toX: toX - x,
        toY: toY - y,
      }));
      paintInside(shifted, grid.height, painter(grid, isOutside, 0));
    }
    for (let cell = 0; cell < isBarred.length; cell++) isBarred[cell] |= isOutside[cell];
  }
}

/** Closes every cell that touches a keep-out zone and, if there are keep-in zones, every cell that is not wholly within them. */
export function closeZones(mask: ClosedMask, frame: MapFrame, zones: Zone[]): ClosedMask {
  const { width, height } = mask;
  const outlines = (kind: Zone['kind']): Side[][] =>
    zones.filter((zone) => zone.kind === kind).map(({ polygon }) => sidesOf(polygon, frame, mask));
  const keepIns = outlines('keep-in');

  const isBarred = new Uint8Array(width * height);
  if (keepIns.length > 0) barOutside(mask, keepIns, isBarred);
  for (const sides of outlines('keep-out')) {
    paintInside(sides, height, painter(mask, isBarred, 1));
    // So that a zone thinner than a cell still closes ground.
    paintOutline(sides, height, painter(mask, isBarred, 1));
  }
  const zone = closedCode('zone');
  const closed = mask.closed.map((code, cell) => (isBarred[cell] ? Math.max(code, zone) : code));
  return { ...shapeOf(mask), closed };
}
