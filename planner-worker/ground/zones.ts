import type { MapFrame } from '#app/geometry/frames.ts';
import type { Zone } from '#app/mission/mission.ts';
import { shapeOf } from '#app/terrain/heightGrid.ts';
import { closedCode, type ClosedMask } from './closedMask.ts';
import { painter, paintInside, paintOutline, sidesOf, type Side } from './polygons.ts';

/** Closes every cell that touches a keep-out zone and, if there are keep-in zones, every cell outside them all. */
export function closeZones(mask: ClosedMask, frame: MapFrame, zones: Zone[]): ClosedMask {
  const { width, height } = mask;
  const outlines = (kind: Zone['kind']): Side[][] =>
    zones.filter((zone) => zone.kind === kind).map(({ polygon }) => sidesOf(polygon, frame, mask));
  const keepIns = outlines('keep-in');

  const isBarred = new Uint8Array(width * height).fill(keepIns.length > 0 ? 1 : 0);
  for (const sides of keepIns) paintInside(sides, height, painter(mask, isBarred, 0));
  for (const sides of outlines('keep-out')) {
    paintInside(sides, height, painter(mask, isBarred, 1));
    // So that a zone thinner than a cell still closes ground.
    paintOutline(sides, height, painter(mask, isBarred, 1));
  }
  const zone = closedCode('zone');
  const closed = mask.closed.map((code, cell) => (isBarred[cell] ? Math.max(code, zone) : code));
  return { ...shapeOf(mask), closed };
}
