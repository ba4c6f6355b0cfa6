import type { BatterySettings } from '../mission/battery.ts';
import { chargeJ } from '../robot/battery.ts';
import { cellAt, type GridShape } from '../terrain/heightGrid.ts';
import type { RoutePoint } from './plan.ts';

/** A robot can back out of a place that is this deep, though it has no room to turn there. */
const BACKING_OUT_M = 1.5;
/** An overview may close this many cells around a place where the robot has room. */
const OVERVIEW_SLACK_CELLS = 3;
/** λ is left alone while this share of the usable energy is spare. */
const AMPLE_MARGIN = 0.5;
/** Energy is then 99% of the cost, so more would change nothing. */
const MOST_RAISED_LAMBDA = 100;

/** What a mission may spend: its charge, less its reserve. */
export function usableJ({ capacityWh, chargePercent, reservePercent }: BatterySettings): number {
  return chargeJ(capacityWh, chargePercent - reservePercent);
}

export function percentAfter({ capacityWh, chargePercent }: BatterySettings, spentJ: number): number {
  return chargePercent - spentJ / chargeJ(capacityWh, 1);
}

/**
 * The energy to get home from each point of a route, given that from each cell. A route may clip cells that the field
 * does not connect, which the robot leaves the way it came. Infinity where it cannot.
 */
export function waysHomeJ(route: readonly RoutePoint[], grid: GridShape, returnJ: Float32Array): number[] {
  const ownJ = route.map(({ xM, yM }) => returnJ[cellAt(grid, xM, yM)]);
  const lastKnown = Math.max(0, ownJ.findLastIndex(Number.isFinite));
  let known = { index: 0, homeJ: 0 };
  return route.map(({ distanceM, energyJ }, index) => {
    if (Number.isFinite(ownJ[index])) known = { index, homeJ: ownJ[index] };
    const isLost =
      distanceM - route[lastKnown].distanceM > Math.max(BACKING_OUT_M, OVERVIEW_SLACK_CELLS * grid.cellM);
    return isLost ? Infinity : known.homeJ + energyJ - route[known.index].energyJ;
  });
}

export interface NoReturn {
  /** The last point of the route from which the robot gets home with its reserve. */
  index: number;
  /** "terrain": no admitted way leads back from beyond it, whatever the charge. */
  cause: 'battery' | 'terrain';
}

/** For a robot at the point `from` that may spend `budgetJ`. Nothing, if it can come home from the route's end. */
export function findNoReturn(
  route: readonly RoutePoint[],
  homeJ: readonly number[],
  budgetJ: number,
  from = 0,
): NoReturn | undefined {
  const beyond = route.findIndex(
    ({ energyJ }, index) => index >= from && energyJ - route[from].energyJ + homeJ[index] > budgetJ,
  );
  if (beyond < 0) return undefined;
  return { index: Math.max(from, beyond - 1), cause: homeJ[beyond] === Infinity ? 'terrain' : 'battery' };
}

/** The way home that a mission must keep charge for, from its route's end. */
export function lastWayHomeJ(homeJ: readonly number[] | undefined): number {
  const lastJ = homeJ?.at(-1) ?? Infinity;
  return lastJ === Infinity ? 0 : lastJ;
}

/** 1 + λ grows fourfold each time that the spare share of the budget halves. It is rounded, so that it seldom changes. */
export function raisedLambda(lambda: number, neededJ: number, budgetJ: number): number {
  const margin = neededJ < budgetJ ? 1 - neededJ / budgetJ : 0;
  if (margin >= AMPLE_MARGIN) return lambda;
  const raised = Math.min((1 + lambda) * (AMPLE_MARGIN / margin) ** 2 - 1, MOST_RAISED_LAMBDA);
  return Math.max(lambda, Number(raised.toPrecision(2)));
}

/** How a route stands with the battery. */
export interface Endurance {
  arrivalPercent: number;
  /** Null for a one-way mission, and where no way leads back. */
  homePercent: number | null;
  /** What is left above the reserve when the mission is over. */
  marginJ: number;
  noReturn?: NoReturn;
}

/** `homeJ` is from `waysHomeJ`. A one-way mission has none. */
export function enduranceOf(
  route: readonly RoutePoint[],
  battery: BatterySettings,
  homeJ: readonly number[] | undefined,
): Endurance {
  const { energyJ } = route[route.length - 1];
  const spentJ = energyJ + lastWayHomeJ(homeJ);
  return {
    arrivalPercent: percentAfter(battery, energyJ),
    homePercent: Number.isFinite(homeJ?.at(-1)) ? percentAfter(battery, spentJ) : null,
    marginJ: usableJ(battery) - spentJ,
    noReturn: homeJ && findNoReturn(route, homeJ, usableJ(battery)),
  };
}
