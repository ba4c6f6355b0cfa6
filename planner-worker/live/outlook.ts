import type { Check } from '#app/drive/preflight.ts';
import type { BatteryMargin, Placement, Progress } from '#app/drive/status.ts';
import type { LinkStatus, Telemetry } from '#app/link/telemetry.ts';
import { waitingTotals } from '../planning/stays.ts';
import type { ChargeGauge } from './battery/ChargeGauge.ts';
import { marginOf } from './battery/margin.ts';
import { runChecks } from './checks.ts';
import type { LiveRun } from './LiveRun.ts';
import { isWaitingAt, waitLeftS, type Itinerary } from './route/itinerary.ts';
import type { Router, Way } from './route/Router.ts';
import { addTotals, indexAlong, NO_TOTALS, totalsAt } from './route/totals.ts';
import type { Site } from './Site.ts';

/** A mission that has been prepared for driving. */
export interface Sortie {
  site: Site;
  router: Router;
  itinerary: Itinerary;
  /** The way on, or why there is none. */
  way: Way | string;
  run?: LiveRun;
}

/** How things stand at one instant. */
export interface Outlook {
  checks: Check[];
  placement: Placement | null;
  progress: Progress | null;
  battery: BatteryMargin | null;
}

function prospectsOf(
  { way, itinerary, run, router }: Sortie,
  placement: Placement | null,
  gauge: ChargeGauge,
): Pick<Outlook, 'progress' | 'battery'> {
  if (typeof way === 'string' || !placement) return { progress: null, battery: null };
  const { goalIndex, isReturning } = itinerary;
  const { route, departures } = way.plan;
  const isWaiting = isWaitingAt(itinerary, way.scene.terrain.frame, placement.pose);
  const along = run ? indexAlong(way.plan, goalIndex, placement.pose) : 0;
  const index = isWaiting ? departures[goalIndex] : along;
  const walked = addTotals(totalsAt(route[index]), waitingTotals(isWaiting ? waitLeftS(itinerary) : 0), -1);
  const progress = {
    goalIndex,
    isReturning,
    isWaiting,
    remaining: addTotals(way.plan, walked, -1),
    actual: run?.actual ?? NO_TOTALS,
    predicted: addTotals(run?.predictedBefore ?? NO_TOTALS, walked),
  };
  return { progress, battery: marginOf(router.orders, gauge, way, index, progress) };
}

export function outlookOf(
  sortie: Sortie,
  link: LinkStatus | undefined,
  telemetry: Telemetry | undefined,
  gauge: ChargeGauge,
): Outlook {
  const { site, router, way: route, itinerary, run } = sortie;
  const placement = telemetry ? site.placement(telemetry, router.closed) : null;
  const { progress, battery } = prospectsOf(sortie, placement, gauge);
  const stage = { isReturning: itinerary.isReturning, hasBegun: run !== undefined };
  const checks = runChecks({
    link,
    telemetry,
    placement,
    mission: router.orders.mission,
    route,
    battery,
    ...stage,
    pack: router.orders.pack.card,
  });
  return { checks, placement, progress, battery };
}
