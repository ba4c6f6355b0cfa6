import { GROUND_CLASSES } from '#app/planner/risk.ts';
import { closedCause } from '../ground/closedMask.ts';
import type { Scene } from './scene.ts';

const [LOW, CONTACT, HIGH, PROHIBITED, NO_ROOM] = (
  ['low', 'contact', 'high', 'prohibited', 'no-room'] as const
).map((name) => GROUND_CLASSES.indexOf(name));

/** Each cell's class for one heading, or for the worst of those in which the footprint fits. */
export function riskLayer({ ground, network }: Scene, heading: number | 'worst'): Uint8Array {
  const { low, contact, high } = network.admission;
  const asked = heading === 'worst' ? 0xff : 1 << heading;
  return ground.closed.map((code, cell) => {
    if (code !== 0) return GROUND_CLASSES.indexOf(closedCause(code));
    const legal = ground.movable[cell] & asked;
    if (legal === 0) return NO_ROOM;
    if (legal & ~high[cell]) return PROHIBITED;
    if (legal & ~contact[cell]) return HIGH;
    return legal & ~low[cell] ? CONTACT : LOW;
  });
}
