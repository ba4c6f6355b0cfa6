import type { Mission } from '#app/mission/mission.ts';
import { RefusalError } from '#app/refusal.ts';

/** The goals that a run visits, and the first that is still ahead. */
export interface Itinerary {
  goals: Mission['goals'];
  goalIndex: number;
  /** Its one goal is where the run began. */
  isReturning: boolean;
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
  return { goals, goalIndex, isReturning: false };
}

export function skipped(before: Itinerary): Itinerary {
  if (before.goalIndex >= before.goals.length - 1) {
    throw new RefusalError('invalid-input', 'No goal follows this one. End the run, or return to the start.');
  }
  return { ...before, goalIndex: before.goalIndex + 1 };
}

export function describeGoal({ goals, goalIndex, isReturning }: Itinerary): string {
  if (isReturning) return 'the start';
  const { name } = goals[goalIndex];
  return `goal ${goalIndex + 1}${name && ` (${name})`}`;
}
