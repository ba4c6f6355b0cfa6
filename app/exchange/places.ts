import { missionSchema, type Mission } from '../mission/mission.ts';
import { parseOrRefuse } from '../validate.ts';

/** Endings of the files that hold goals and zones. */
export const PLACE_SUFFIXES = ['geojson', 'json', 'kml', 'kmz', 'gpx', 'csv', 'tsv', 'txt'];

/** What to make of an outline that does not say what it is. "none" makes no zone of it. */
export const OUTLINE_KINDS = ['keep-out', 'keep-in', 'slow', 'none'] as const;
export type OutlineKind = (typeof OUTLINE_KINDS)[number];

/** What a file holds, in the DEM's own coordinates. */
export interface Places extends Pick<Mission, 'goals' | 'zones'> {
  start?: { x: number; y: number; headingDeg?: number };
  /** What was left out or taken for granted, in sentences. */
  notes: string[];
}

/** Zones are only ever added, so that no import takes a restriction away. One that is there already is not doubled. */
export function withPlaces(mission: Mission, places: Places, goals: 'add' | 'replace'): Mission {
  const known = new Set(mission.zones.map((zone) => JSON.stringify(zone)));
  const isReplacing = goals === 'replace' && places.goals.length > 0;
  const { start } = places;
  const merged = {
    ...mission,
    start: start ? { ...start, headingDeg: start.headingDeg ?? mission.start?.headingDeg } : mission.start,
    goals: [...(isReplacing ? [] : mission.goals), ...places.goals],
    zones: [...mission.zones, ...places.zones.filter((zone) => !known.has(JSON.stringify(zone)))],
  };
  return parseOrRefuse(missionSchema, merged, 'invalid-places', 'With this file, the mission');
}

/** Such as "the start, 3 goals, 1 keep-out zone". */
export function countPlaces({ start, goals, zones }: Places): string {
  const counted = (count: number, noun: string): string =>
    count === 0 ? '' : `${count} ${noun}${count === 1 ? '' : 's'}`;
  const ofKinds = OUTLINE_KINDS.map((kind) =>
    counted(zones.filter((zone) => zone.kind === kind).length, `${kind} zone`),
  );
  return [start && 'the start', counted(goals.length, 'goal'), ...ofKinds].filter(Boolean).join(', ');
}
