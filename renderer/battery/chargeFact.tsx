import { formatCharge } from '#app/format.ts';
import type { BatterySettings } from '#app/mission/battery.ts';
import type { Fact } from '../widgets/Facts.tsx';
import type { ShownEndurance } from './useEndurance.ts';

/** The charge that a plan ends with: at home again, if that is known. */
export function chargeFact(
  { arrivalPercent, homePercent, marginJ, noReturn, isStale }: ShownEndurance,
  { reservePercent }: BatterySettings,
): Fact {
  const fault = marginJ < 0 ? `under the ${reservePercent} % reserve` : noReturn && 'no way back';
  return [
    homePercent === null ? 'Charge at the goal' : 'Charge back home',
    <span data-stale={isStale} className={fault ? 'short' : undefined}>
      {formatCharge(homePercent ?? arrivalPercent)} {fault && <span className="note">{fault}</span>}
    </span>,
  ];
}
