import type { Mission, MissionNavigator, Zone } from '#app/mission/mission.ts';
import type { Activity, Outcome } from '#app/mission/run.ts';
import type { AdmissionLevel } from '#app/planner/risk.ts';
import type { Waypoint } from '../state/edits.ts';
import type { Mode } from '../state/mode.ts';
import type { MapLayer } from '../state/view.ts';

export const MODE_NAMES: Record<Mode, string> = {
  plan: 'Plan',
  rehearse: 'Rehearse',
  drive: 'Drive',
  review: 'Review',
};

export const LAYER_NAMES: Record<MapLayer, string> = {
  relief: 'Relief',
  slope: 'Slope',
  surfaces: 'Surfaces',
  risk: 'Risk',
  'route-time': 'Route time',
  range: 'Range',
};

export const GOALS_TITLE = 'Start and goals';

export const LEVEL_NAMES: Record<AdmissionLevel, string> = { low: 'Low', contact: 'Contact', high: 'High' };

/** By grid heading: counter-clockwise from east. */
export const HEADING_NAMES = [
  'east',
  'north-east',
  'north',
  'north-west',
  'west',
  'south-west',
  'south',
  'south-east',
];

export const NAVIGATOR_TEXTS: Record<MissionNavigator, { name: string; summary: string }> = {
  tiered: { name: 'Tiered', summary: 'Commits to local goals, the least risky first.' },
  rays: { name: 'Rays', summary: 'Steers along the cheapest of 21 arcs, ten times a second.' },
  roadmap: { name: 'Roadmap', summary: 'Follows a smooth path with headings. For tight places.' },
};

export const ZONE_NAMES: Record<Zone['kind'], string> = {
  'keep-out': 'Keep-out',
  'keep-in': 'Keep-in',
  slow: 'Slow',
};

export const OUTCOME_NAMES: Record<Outcome, string> = {
  arrived: 'Arrived',
  'body-contact': 'Body hit the ground',
  posture: 'Tipped over',
  stuck: 'Stuck',
  timeout: 'Out of time',
  'no-valid-candidate': 'No way on',
};

export const ACTIVITY_NAMES: Record<Activity['mode'], string> = {
  walking: 'Walking',
  guarded: 'Held back by the guard',
  recovering: 'Backing away',
  turning: 'Turning to the goal’s heading',
  waiting: 'Waiting at the goal',
  ended: 'Run ended',
};

export function waypointName(waypoint: Waypoint): string {
  return waypoint === 'start' ? 'Start' : `Goal ${waypoint + 1}`;
}

/** A run's goal by its index, where the one after the mission's own is the return to the start. */
export function stopName({ goals, returnsToStart }: Mission, index: number): string {
  return waypointName(returnsToStart && index === goals.length ? 'start' : index);
}

export function waypointBadge(waypoint: Waypoint): string {
  return waypoint === 'start' ? 'S' : String(waypoint + 1);
}

export function zoneName(zones: Mission['zones'], index: number): string {
  return zones[index].name || `${ZONE_NAMES[zones[index].kind]} ${index + 1}`;
}
