import { scaleLinear } from 'd3-scale';
import { line } from 'd3-shape';
import type { ReactElement } from 'react';
import type { BatterySettings } from '#app/mission/battery.ts';
import { percentAfter } from '#app/planner/endurance.ts';
import { chargeJ } from '#app/robot/battery.ts';
import { Axis, outline, type Scale } from '../charts/Chart.tsx';
import { useDocument } from '../state/document.ts';
import { useEndurance, type ShownEndurance } from './useEndurance.ts';

/** A margin of more than this many times the route's own charge is left off the plot, which it would flatten. */
const AMPLE_MARGIN = 4;
const LEAST_SPAN_PERCENT = 0.05;

/** What the robot must have left at each point: its reserve, and its way home. Nothing, where it has far more. */
function neededPercents(
  { route, homeJ, marginJ }: ShownEndurance,
  battery: BatterySettings,
): number[] | undefined {
  if (marginJ > AMPLE_MARGIN * route[route.length - 1].energyJ) return undefined;
  return route.map(
    (_, index) => battery.reservePercent + (homeJ?.[index] ?? 0) / chargeJ(battery.capacityWh, 1),
  );
}

/** The charge along the profile, over an axis of its own. */
export function ChargeLines({
  x,
  floor,
  top,
}: {
  x: Scale;
  floor: number;
  top: number;
}): ReactElement | null {
  const battery = useDocument(({ mission }) => mission.battery);
  const endurance = useEndurance();
  if (!endurance) return null;
  const { route, noReturn } = endurance;
  const left = route.map(({ energyJ }) => percentAfter(battery, energyJ));
  const needed = neededPercents(endurance, battery);
  const below = needed ? [battery.reservePercent, ...needed.filter(Number.isFinite)] : [];
  const all = [...left, ...below, battery.chargePercent - LEAST_SPAN_PERCENT];
  const y = scaleLinear(
    [all.reduce((a, b) => Math.min(a, b)), all.reduce((a, b) => Math.max(a, b))],
    [floor - 2, top + 2],
  );
  const pathOf = (percents: number[]): string | null =>
    line<number>(
      (index) => x(route[index].distanceM),
      (index) => y(percents[index]),
    ).defined((index) => Number.isFinite(percents[index]))(outline(percents));
  const markPx = noReturn && x(route[noReturn.index].distanceM);
  const isOnRight = markPx !== undefined && markPx > (x.range()[0] + x.range()[1]) / 2;
  return (
    <>
      <Axis side="right" scale={y} across={x} unit="%" className="energy" />
      {needed && <path className="needed-line" d={pathOf(needed) ?? ''} />}
      <path className="energy-line" d={pathOf(left) ?? ''} />
      {markPx !== undefined && (
        <g className="no-return-line" role="img" aria-label="Point of no return on the profile">
          <line x1={markPx} x2={markPx} y1={top} y2={floor} />
          <text x={markPx} y={top} dx={isOnRight ? -4 : 4} textAnchor={isOnRight ? 'end' : 'start'}>
            No return
          </text>
        </g>
      )}
    </>
  );
}

export function ChargeKeys(): ReactElement {
  const battery = useDocument(({ mission }) => mission.battery);
  const endurance = useEndurance();
  return (
    <>
      <span className="line-key energy" /> charge
      {endurance && neededPercents(endurance, battery) && (
        <>
          <span className="line-key needed" /> {endurance.homeJ ? 'reserve and way home' : 'reserve'}
        </>
      )}
    </>
  );
}
