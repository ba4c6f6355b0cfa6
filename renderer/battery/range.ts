import { usableJ } from '#app/planner/endurance.ts';
import type { GroundStyle } from '#app/planner/groundStyles.ts';
import { largestFinite } from '../map/ramps.ts';
import { useDocument } from '../state/document.ts';
import { useResults } from '../state/results.ts';

export const OUT_OF_RANGE_STYLE: GroundStyle = {
  name: 'Out of range',
  colour: '#e3b7a6',
  pattern: 'back-stripes',
};

/** The round trips on the map, as the battery on screen sees them. */
export interface Range {
  energyJ: Float32Array;
  /** What the mission may spend. */
  limitJ: number;
  /** Where the colours end: at that limit, or at the longest trip. */
  shownJ: number;
  isLimited: boolean;
}

export function useRange(): Range | undefined {
  const energyJ = useResults(({ roundTrip }) => roundTrip?.value?.energyJ);
  const limitJ = useDocument(({ mission }) => Math.max(0, usableJ(mission.battery)));
  const longestJ = energyJ && largestFinite(energyJ);
  if (!energyJ || longestJ === undefined) return undefined;
  return { energyJ, limitJ, shownJ: Math.max(1, Math.min(limitJ, longestJ)), isLimited: limitJ < longestJ };
}
