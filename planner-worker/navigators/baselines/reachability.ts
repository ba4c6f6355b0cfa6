import type { Pose } from '#app/geometry/frames.ts';
import { createRandom } from '#app/random.ts';
import { findStepOut } from '../../ground/stepOut.ts';
import type { Errand, Navigator } from '../navigator.ts';
import { PathFollower } from './PathFollower.ts';
import { ReachabilityPlanner, type ReachabilitySettings } from './ReachabilityPlanner.ts';

/** Chosen on training maps: see docs/baselines.md. */
const TUNED: ReachabilitySettings = {
  cautions: [
    { leastScore: 0.7, marginM: 0.3, samplesPerM2: 6 },
    { leastScore: 0.5, marginM: 0.2, samplesPerM2: 10 },
    { leastScore: 0.15, marginM: 0.13, samplesPerM2: 20 },
  ],
  mostDetour: 1.5,
};

/** Follows a sampled path on which every pose passes ArtPlanner's validity check. */
export function reachabilityNavigator(errand: Errand, settings = TUNED): Navigator {
  const { scene, goal, goalIndex, seed, speedMps } = errand;
  const planner = new ReachabilityPlanner(scene, settings, createRandom(seed, goalIndex));
  let follower: PathFollower | undefined;

  const planFrom = (pose: Pose): PathFollower | undefined => {
    const path = planner.plan({ ...pose, ...findStepOut(scene.ground, pose) }, goal);
    return path && new PathFollower(pose, path, scene.ground, speedMps);
  };
  return {
    steer(state) {
      follower ??= planFrom(state.pose);
      return Promise.resolve(follower && { velocity: follower.steer(state) });
    },
    reconsider() {
      follower = undefined;
    },
  };
}
