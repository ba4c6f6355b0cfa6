import { whyNotOnEarth } from '#app/exchange/earth.ts';
import { EXPORT_FORMATS, type PlanExport, type Rehearsed } from '#app/exchange/exports.ts';
import { stopsOf, type Mission } from '#app/mission/mission.ts';
import type { LayerRequest } from '#app/planner/calls.ts';
import type { Plan } from '#app/planner/plan.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { useRehearsals } from '../rehearsal/rehearsal.ts';
import { isSameMission } from '../state/document.ts';
import type { View } from '../state/view.ts';
import { HEADING_NAMES } from '../text/names.ts';

/** One thing that can be exported. */
export interface Offer {
  name: string;
  summary: string;
  /** Follows the mission's name in the file's. */
  tag: string;
  request: PlanExport | LayerRequest;
  /** Why it cannot be had now. */
  obstacle?: string;
}

/** The batch, or else the run that was watched. Runs of an earlier state of the mission say nothing of this one. */
function rehearsedOf(mission: Mission): Rehearsed | undefined {
  const { batch, watched } = useRehearsals.getState();
  if (batch?.runs.length && isSameMission(batch.setup.mission, mission))
    return { controller: batch.setup.controller, runs: batch.runs };
  if (!watched || !isSameMission(watched.setup.mission, mission)) return undefined;
  const { outcome, nonFootContact, lengthM, timeS, energyJ, end } = watched.run;
  const run = { seed: watched.seed, outcome, nonFootContact, lengthM, timeS, energyJ, end };
  return { controller: watched.setup.controller, runs: [run] };
}

export function planOffers(mission: Mission, terrain: Terrain, plan: Plan | undefined): Offer[] {
  const rehearsed = rehearsedOf(mission);
  const count = rehearsed?.runs.length ?? 0;
  const runs =
    count === 0 ? 'Rehearse first, to add the results.' : `With ${count} rehearsal${count === 1 ? '' : 's'}.`;
  const why = whyNotOnEarth(terrain);
  const offEarth = why && `Needs the Earth’s longitude and latitude, and ${why}.`;
  const offer = (request: PlanExport, summary: string, more: Partial<Offer> = {}): Offer => ({
    name: EXPORT_FORMATS[request.format].name,
    summary,
    tag: '',
    request,
    ...more,
    obstacle: more.obstacle ?? (plan ? undefined : 'Needs a route.'),
  });
  return [
    offer({ format: 'briefing', rehearsed }, `Map, profile, battery and frontier, to print or send. ${runs}`),
    offer({ format: 'geojson' }, 'Route, goals and zones, for a GIS.'),
    offer({ format: 'kml' }, 'Route, goals and zones, for Google Earth.', { obstacle: offEarth }),
    offer({ format: 'gpx' }, 'Route and goals, for a receiver.', { obstacle: offEarth }),
    offer({ format: 'csv' }, 'Each point, with its time, energy and risk.', { tag: ' route' }),
    offer({ format: 'nav2', frame: 'start' }, 'For a map frame that begins where the robot starts.'),
    offer({ format: 'nav2', frame: 'dem' }, 'For a map frame that is the DEM’s own.', {
      name: 'Nav2 waypoints on the DEM',
      obstacle: terrain.coordinateUnit === 'm' ? undefined : 'Needs a DEM whose coordinates are metres.',
    }),
  ];
}

/** Each as the map would show it. */
export function layerOffers(mission: Mission, view: View, plan: Plan | undefined): Offer[] {
  const { riskHeading, timeLevel, timeGoalIndex } = view;
  const stops = stopsOf(mission);
  const goalIndex = Math.max(0, Math.min(timeGoalIndex, stops.length - 1));
  const admission = timeLevel === 'route' ? (plan?.admission ?? mission.tuning.maxAdmission) : timeLevel;
  const goal = goalIndex < mission.goals.length ? `goal ${goalIndex + 1}` : 'the start';
  const noStart = mission.start ? undefined : 'Needs a start.';
  const offer = (name: string, request: LayerRequest, summary: string, obstacle?: string): Offer => ({
    name,
    summary,
    tag: ` ${name.toLowerCase()}`,
    request,
    obstacle,
  });
  return [
    offer(
      'Risk',
      { kind: 'risk', heading: riskHeading },
      `Classes, ${riskHeading === 'worst' ? 'for the worst heading' : `heading ${HEADING_NAMES[riskHeading]}`}.`,
    ),
    offer(
      'Time',
      { kind: 'route-time', admission, goalIndex },
      `Seconds to ${goal}, at the ${admission} level.`,
      stops.length > 0 ? undefined : 'Needs a goal.',
    ),
    offer('Energy', { kind: 'return-energy' }, 'Watt-hours back to the start.', noStart),
    offer('Round trip', { kind: 'round-trip' }, 'Watt-hours from the start and back.', noStart),
    offer('Slope', { kind: 'slope' }, 'Degrees.'),
  ];
}
