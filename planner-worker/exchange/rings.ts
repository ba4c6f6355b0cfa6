import type { DemPoint } from '#app/geometry/frames.ts';

/** Positive for a ring that winds counter-clockwise. It is measured from a corner, so large coordinates lose no digits. */
export function signedArea(ring: DemPoint[]): number {
  const [first] = ring;
  return ring.reduce((area, { x, y }, index) => {
    const next = ring[(index + 1) % ring.length];
    return area + ((x - first.x) * (next.y - first.y) - (next.x - first.x) * (y - first.y)) / 2;
  }, 0);
}
