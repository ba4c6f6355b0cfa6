import { RefusalError } from '#app/refusal.ts';
import { geometricPack } from './geometric/geometricPack.ts';
import type { Pack } from './pack.ts';

export const SHIPPED_PACKS: readonly Pack[] = [geometricPack];

export function loadPack(name: string): Pack {
  const pack = SHIPPED_PACKS.find(({ card }) => card.name === name);
  if (pack) return pack;
  const names = SHIPPED_PACKS.map(({ card }) => card.name).join(', ');
  throw new RefusalError('invalid-input', `There is no pack "${name}". Choose from: ${names}.`);
}
