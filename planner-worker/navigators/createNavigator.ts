import type { NavigatorName } from '#app/mission/mission.ts';
import { reachabilityNavigator } from './baselines/reachability.ts';
import { straightNavigator } from './baselines/straight.ts';
import type { Errand, Navigator } from './navigator.ts';
import { LocalGoalFollower } from './tiered/LocalGoalFollower.ts';

const MAKERS: Record<NavigatorName, (errand: Errand) => Navigator | Promise<Navigator>> = {
  tiered: async (errand) => new LocalGoalFollower(errand, await errand.fields()),
  straight: straightNavigator,
  reachability: reachabilityNavigator,
};

export async function createNavigator(name: NavigatorName, errand: Errand): Promise<Navigator> {
  return MAKERS[name](errand);
}
