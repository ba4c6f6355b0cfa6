import { formatEnergy, formatMetres } from '#app/format.ts';
import { gravityWarning } from '#app/terrain/body.ts';
import type { Briefing } from './briefing.ts';

/** What the crew must know before anything else, the gravest first. */
export function warningsOf({ mission, terrain, plan, pack, endurance, rehearsed }: Briefing): string[] {
  const { marginJ, noReturn } = endurance;
  const failures = rehearsed?.runs.filter(({ outcome }) => outcome !== 'arrived').length ?? 0;
  return [
    marginJ < 0 &&
      `The battery falls ${formatEnergy(-marginJ)} short of its ${mission.battery.reservePercent} % reserve.`,
    noReturn &&
      `The point of no return lies at ${formatMetres(plan.route[noReturn.index].distanceM)}. Beyond it, ${
        noReturn.cause === 'terrain' ? 'no admitted way leads back' : 'the way home takes from the reserve'
      }.`,
    failures > 0 && `${failures} of ${rehearsed?.runs.length ?? 0} rehearsals did not arrive.`,
    plan.arrivalProbability < 0.5 && 'By its pack, the robot is more likely to fail than to arrive.',
    plan.admission === 'high' &&
      `The route has high-risk legs, with ${formatMetres(plan.highRiskM)} of high-risk ground. A live robot waits for approval before it enters any.`,
    plan.unresolvedM > 0 &&
      `${formatMetres(plan.unresolvedM)} of the route is unresolved: the DEM is too coarse to show rocks, so no figure here counts them.`,
    gravityWarning(pack, terrain.body)?.full,
  ].filter((warning) => typeof warning === 'string');
}
