import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import type { SeededRun } from '#app/mission/run.ts';

/** About the robot's length and a half: runs that end this close met the same trouble. */
const SITE_RADIUS_M = 1;

export interface FailureSite {
  /** Where the first of its runs ended. */
  at: MapPoint;
  runs: SeededRun[];
}

/** The places where runs failed, the worst first. */
export function failureSites(runs: readonly SeededRun[]): FailureSite[] {
  const sites: FailureSite[] = [];
  for (const run of runs.filter(({ outcome }) => outcome !== 'arrived')) {
    const site = sites.find(({ at }) => distanceM(at, run.end) <= SITE_RADIUS_M);
    if (site) site.runs.push(run);
    else sites.push({ at: run.end, runs: [run] });
  }
  return sites.sort((a, b) => b.runs.length - a.runs.length);
}
