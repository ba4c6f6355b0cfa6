import { trackTarget } from '#app/robot/referenceTracker.ts';
import type { Errand, Navigator } from '../navigator.ts';

/** Heads for the goal, whatever lies between. */
export function straightNavigator({ goal, speedMps }: Pick<Errand, 'goal' | 'speedMps'>): Navigator {
  return {
    steer: ({ pose }) => Promise.resolve({ velocity: trackTarget(pose, goal, speedMps) }),
    reconsider: () => undefined,
  };
}
