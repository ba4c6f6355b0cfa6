import type { DemPoint } from '#app/geometry/frames.ts';
import { signedArea } from '../rings.ts';

function squaredGap(one: DemPoint, other: DemPoint): number {
  return (one.x - other.x) ** 2 + (one.y - other.y) ** 2;
}

/** Without repeated corners, the closing one included. */
export function cornersOf(ring: DemPoint[]): DemPoint[] {
  return ring.filter((corner, index) => squaredGap(corner, ring[(index + 1) % ring.length]) > 0);
}

/**
 * A zone has one outline. A hole joins it by a seam of no width between their nearest corners, and winds the other
 * way, so that the ground inside the hole is outside the zone.
 */
export function joinRings([outline, ...holes]: DemPoint[][]): DemPoint[] {
  const winding = Math.sign(signedArea(outline));
  return holes.reduce((joined, given) => {
    const hole = Math.sign(signedArea(given)) === winding ? given.toReversed() : given;
    let seam = { outer: 0, inner: 0, gap: Infinity };
    joined.forEach((corner, outer) => {
      hole.forEach((other, inner) => {
        const gap = squaredGap(corner, other);
        if (gap < seam.gap) seam = { outer, inner, gap };
      });
    });
    const around = [...hole.slice(seam.inner), ...hole.slice(0, seam.inner + 1)];
    return [...joined.slice(0, seam.outer + 1), ...around, ...joined.slice(seam.outer)];
  }, outline);
}
