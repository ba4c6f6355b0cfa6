import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import type { SolvedField } from '../fields/tieredFields.ts';
import { valueOf, type Step } from './guideLine.ts';
import type { Quest } from './Scout.ts';
import { nearestCell } from './Windows.ts';

/** How far the guide line is followed in one window. Shorter ones spend more on their margins. */
export const STRETCH_M = { least: 6, most: 28 };
/** A window begins this far before ground that needs one, and ends this far past it. */
const APPROACH_M = 2;

/** The end of the first hop, or of as much of it as stays well short of ground that needs a closer look. */
export function plainEnd(
  { scene, region, goal }: Quest,
  from: MapPoint,
  guide: SolvedField,
  steps: Step[],
): MapPoint | undefined {
  const here = nearestCell(scene.terrain, from);
  const corner = steps.findIndex((step) => step.isCorner || distanceM(from, step) > STRETCH_M.most / 2);
  const approach = Math.ceil(APPROACH_M / scene.terrain.cellM);
  const rough = steps.slice(0, corner + 1 + approach).findIndex(({ isPlain }) => !isPlain);
  const last = rough < 0 ? corner : rough - approach - 1;
  if (rough < 0 && last === steps.length - 1)
    return region.isPlain(nearestCell(scene.terrain, goal)) ? goal : undefined;
  return last >= 0 && valueOf(guide, steps[last].cell) < valueOf(guide, here) ? steps[last] : undefined;
}

/** Up to just past the last ground within reach that needs it. High risk gets a window to itself. */
export function stepsToExamine(
  cellM: number,
  guide: SolvedField,
  steps: Step[],
  ends: Record<'from' | 'goal', number>,
): Step[] {
  const [least, most, approach] = [STRETCH_M.least, STRETCH_M.most, APPROACH_M].map((lengthM) =>
    Math.ceil(lengthM / cellM),
  );
  let rough = -1;
  // A gap of plain ground that is longer than two windows' margins is cheaper to leave out.
  for (let step = 0; step < Math.min(most, steps.length, rough + 2 * least); step++)
    if (!steps[step].isPlain) rough = step;
  const risky = steps.findIndex(({ isRisky }) => isRisky);
  let count = Math.max(
    least,
    Math.min(most, rough + 1 + approach, risky < least ? Infinity : risky - approach),
  );
  while (count < steps.length && valueOf(guide, steps[count - 1].cell) >= valueOf(guide, ends.from)) count++;
  // A window to the goal is better than a stub after it.
  const isNearGoal = steps.length < count + least && steps.at(-1)?.cell === ends.goal;
  return isNearGoal ? steps : steps.slice(0, count);
}
