import { demToMap, distanceM, type MapFrame, type MapPoint } from '#app/geometry/frames.ts';
import type { Mission } from '#app/mission/mission.ts';
import { RefusalError } from '#app/refusal.ts';

/** A robot that is further than this from the goal of an interrupted wait has been walked away, and must go back. */
const AT_GOAL_M = 0.7;

/** The goals that a run visits, and the first that is still ahead. */
export interface Itinerary {
  goals: Mission['goals'];
  goalIndex: number;
  /** Its one goal is where the run began. */
  isReturning: boolean;
  /** Its last goal is the mission's start. */
  endsAtStart?: boolean;
  /** Once the wait at the goal has begun: how much of it is over. */
  waitedS?: number;
}

/** After an edit, it is bound for the first goal that does not lie where one that it has left behind did. */
export function edited(before: Itinerary, goals: Mission['goals']): Itinerary {
  if (before.isReturning) return before;
  const behind = before.goals.slice(0, before.goalIndex);
  const goalIndex = goals.findIndex(({ x, y }) => {
    const index = behind.findIndex((goal) => goal.x === x && goal.y === y);
    if (index >= 0) behind.splice(index, 1);
    return index < 0;
  });
  if (goalIndex < 0) {
    throw new RefusalError(
      'invalid-input',
      'That leaves the robot no goal. End the run, or return to the start.',
    );
  }
  const [was, is] = [before.goals.at(before.goalIndex), goals[goalIndex]];
  const waitedS = was?.x === is.x && was.y === is.y ? before.waitedS : undefined;
  return { goals, goalIndex, isReturning: false, waitedS };
}

export function skipped(before: Itinerary): Itinerary {
  if (before.goalIndex >= before.goals.length - 1) {
    throw new RefusalError('invalid-input', 'No goal follows this one. End the run, or return to the start.');
  }
  return { ...before, goalIndex: before.goalIndex + 1, waitedS: undefined };
}

export function describeGoal({ goals, goalIndex, isReturning, endsAtStart }: Itinerary): string {
  if (isReturning || (endsAtStart && goalIndex === goals.length - 1)) return 'the start';
  const { name } = goals[goalIndex];
  return `goal ${goalIndex + 1}${name && ` (${name})`}`;
}

/** What is left of the wait at the goal that the robot is bound for. */
export function waitLeftS({ goals, goalIndex, waitedS = 0 }: Itinerary): number {
  return Math.max(0, (goals[goalIndex].waitS ?? 0) - waitedS);
}

export function isWaitingAt(
  { goals, goalIndex, waitedS }: Itinerary,
  frame: MapFrame,
  at: MapPoint,
): boolean {
  return waitedS !== undefined && distanceM(at, demToMap(frame, goals[goalIndex])) < AT_GOAL_M;
}
