import { create } from 'zustand';
import type { Mission } from '#app/mission/mission.ts';
import type { GoalOrder } from '#app/planner/goalOrder.ts';
import { askPlanner } from '../connection/connection.ts';
import { getDocument, isSameMission } from './document.ts';
import { editMission } from './edits.ts';
import { closeStep } from './history.ts';
import { dismissFailure, valueOrReport } from './prompts.ts';
import { select } from './selection.ts';

/** `outcome` speaks of the mission as the search left it. */
export const useOrdering = create<{ isBusy: boolean; outcome?: { mission: Mission; text: string } }>(() => ({
  isBusy: false,
}));

function describe({ order, costS, formerCostS, isExact }: GoalOrder): string {
  if (order.every((goal, index) => goal === index))
    return isExact ? 'This order is the best already.' : 'No better order was found.';
  if (formerCostS === Infinity) return 'Reordered, so that every goal has a route.';
  if (costS >= formerCostS) return 'Reordered, to cross less high-risk ground.';
  return `Reordered, at ${(100 * (1 - costS / formerCostS)).toFixed(1)} % less cost.`;
}

/** Reorders the goals in one step, unless the mission is edited while the planner works. */
export async function orderGoals(): Promise<void> {
  const { mission } = getDocument();
  dismissFailure();
  useOrdering.setState({ isBusy: true });
  const answer = await askPlanner('bestOrder', mission);
  if (answer.status === 'superseded') return;
  useOrdering.setState({ isBusy: false });
  const best = valueOrReport(answer, 'Cannot order the goals');
  if (!best) return;
  const isCurrent = isSameMission(mission, getDocument().mission);
  if (isCurrent) {
    select(null);
    closeStep();
    editMission(({ goals }) => ({ goals: best.order.map((index) => goals[index]) }));
    closeStep();
  }
  const text = isCurrent ? describe(best) : 'The mission changed meanwhile, so its order was kept.';
  useOrdering.setState({ outcome: { mission: getDocument().mission, text } });
}
