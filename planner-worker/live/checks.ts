import type { Check, LiveRoute, Stretch } from '#app/drive/preflight.ts';
import type { BatteryMargin, Placement } from '#app/drive/status.ts';
import type { LinkStatus, Telemetry } from '#app/link/telemetry.ts';
import type { Mission } from '#app/mission/mission.ts';
import type { PackCard } from '#app/planner/packCard.ts';
import { EARTH_GRAVITY_MPS2 } from '#app/robot/go2.ts';
import { slowZonesOf } from '../ground/speedLimits.ts';
import { geometricPack } from '../packs/geometric/geometricPack.ts';
import { judgeBattery } from './battery/verdicts.ts';
import { isRefittedLive } from './route/livePack.ts';

/** All that the pre-flight list is drawn from. */
export interface Situation {
  link: LinkStatus | undefined;
  telemetry: Telemetry | undefined;
  placement: Placement | null;
  /** The route, or why there is none. */
  route: LiveRoute | string;
  battery: BatteryMargin | null;
  isReturning: boolean;
  hasBegun: boolean;
  pack: PackCard;
  mission: Mission;
}

type Finding = Omit<Check, 'name'>;

const passed = (reason: string): Finding => ({ verdict: 'passed', reason });
const warning = (reason: string): Finding => ({ verdict: 'warning', reason });
const failed = (reason: string): Finding => ({ verdict: 'failed', reason });

function checkLink({ link, telemetry }: Situation): Finding {
  if (link?.connection === 'reconnecting') return failed('The link was lost, and is reconnecting.');
  if (link?.connection !== 'connected' || !telemetry) return failed('No robot is connected. Connect to one.');
  const { hindrance } = telemetry;
  return hindrance?.cause === 'stale-pose'
    ? failed(hindrance.message)
    : passed(`Connected to ${link.address ?? ''}.`);
}

function checkMotion(situation: Situation): Finding {
  const { telemetry, link } = situation;
  if (!telemetry || checkLink(situation).verdict === 'failed') return failed('Not known without a link.');
  // A link that has just armed knows better than the telemetry before that.
  if (telemetry.hindrance && !link?.driver) return failed(telemetry.hindrance.message);
  if (link?.posture) return failed('The robot is changing its posture. Wait for it.');
  return telemetry.motion
    ? passed('The robot stands ready to walk.')
    : warning('The robot does not tell its motion state. See for yourself that it stands ready.');
}

export function describeUncertainty({ uncertaintyM, clearanceM }: Placement): string {
  const clearance = `${Math.max(0, clearanceM).toFixed(2)} m`;
  return `The robot's position is unsure by ${uncertaintyM.toFixed(2)} m, with closed ground ${clearance} from it. Re-anchor it, or walk it clear by hand.`;
}

function checkPlacement({ placement }: Situation): Finding {
  if (!placement) return failed('The robot is not placed. Say where it stands and which way it faces.');
  if (placement.uncertaintyM > placement.clearanceM) return failed(describeUncertainty(placement));
  const placed = `Placed to within ${placement.uncertaintyM.toFixed(2)} m`;
  return {
    matched: passed(`${placed}, and what it sees fits the DEM.`),
    featureless: passed(`${placed}. The ground here has no shape to correct drift by.`),
    mismatched: warning(`${placed}, but what it sees does not fit the DEM. Check its place and its heading.`),
    blind: warning(`${placed}. It sees no ground, so it will correct no drift and notice no obstacle.`),
  }[placement.match];
}

function checkRoute({ route, link, mission: { navigator, goals, zones } }: Situation): Finding {
  if (typeof route === 'string') return failed(route);
  // The robot's own stack would walk straight to the end of an arc or a sidestep, which is not what was checked.
  if (link?.isGoalAlone && navigator !== 'tiered')
    return failed(
      'This navigator steers by velocities, and this link sends only goals. Choose the tiered one, or reconnect.',
    );
  if (
    link?.isGoalAlone &&
    (slowZonesOf(zones).length > 0 || goals.some((goal) => goal.headingDeg !== undefined))
  )
    return failed(
      'Slow zones and the headings of goals need velocities, and this link sends only goals. Remove them, or reconnect.',
    );
  const { lengthM, timeS, arrivalProbability, unresolvedM } = route.plan;
  const chance = `${Math.floor(100 * arrivalProbability)}% chance of arriving${unresolvedM > 0 ? ', rocks unseen' : ''}`;
  return passed(`${lengthM.toFixed(1)} m in about ${timeS.toFixed(0)} s, with a ${chance}.`);
}

function checkBattery({ battery, ...run }: Situation): Finding {
  return battery ? judgeBattery(battery, run) : failed('Not known without a route.');
}

function checkPack({ pack }: Situation): Finding {
  if (Math.abs(pack.gravityMps2 / EARTH_GRAVITY_MPS2 - 1) > 0.01) {
    return failed(
      `The pack "${pack.name}" is for a gravity of ${pack.gravityMps2} m/s². Choose one for Earth.`,
    );
  }
  const rules = geometricPack.card.name;
  const isAlone = pack.name === rules || isRefittedLive(pack);
  const basis = isAlone ? `The pack "${pack.name}"` : `The worse of "${pack.name}" and "${rules}"`;
  const { stepM, slopeDeg } = pack.hardLimits;
  return passed(`${basis}, with steps up to ${stepM} m and slopes up to ${slopeDeg}°.`);
}

function describeStretch({ kind, lengthM, fromM }: Stretch): string {
  return `${lengthM.toFixed(1)} m of ${kind} ground after ${fromM.toFixed(1)} m`;
}

function checkApproval({ route }: Situation): Finding {
  if (typeof route === 'string') return failed('Not known without a route.');
  const listed = (approval: Stretch['approval']): string =>
    route.stretches
      .filter((stretch) => stretch.approval === approval)
      .map(describeStretch)
      .join(', ');
  if (listed('needed')) return failed(`Your approval is needed for ${listed('needed')}.`);
  if (listed('by-sight')) {
    return warning(
      `The DEM cannot show rocks on ${listed('by-sight')}. The robot steps only where it has looked.`,
    );
  }
  return passed(
    listed('given') ? `You have approved ${listed('given')}.` : 'Nothing on the route needs approval.',
  );
}

export function runChecks(situation: Situation): Check[] {
  return [
    { name: 'link', ...checkLink(situation) },
    { name: 'motion', ...checkMotion(situation) },
    { name: 'placement', ...checkPlacement(situation) },
    { name: 'route', ...checkRoute(situation) },
    { name: 'battery', ...checkBattery(situation) },
    { name: 'pack', ...checkPack(situation) },
    { name: 'approval', ...checkApproval(situation) },
  ];
}

/** The failures that do not merely follow from another. */
export function describeFailures(checks: Check[]): string {
  return checks
    .filter(({ verdict, reason }) => verdict === 'failed' && !reason.startsWith('Not known'))
    .map(({ reason }) => reason)
    .join(' ');
}
