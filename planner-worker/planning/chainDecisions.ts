import type { Pose } from '#app/geometry/frames.ts';
import type { Decision, ExplainedDecision } from '#app/planner/plan.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { TieredNavigator, type Destination } from '../navigators/tiered/TieredNavigator.ts';
import { explainNoRoute } from './explainNoRoute.ts';
import { poseAfter } from './legs.ts';
import type { Scene } from './scene.ts';

/** Where a decision leaves a robot that carries it out exactly. */
export function poseAfterDecision({ from, target, rule }: Decision): Pose {
  return rule === 'step-out' ? { ...from, ...target } : poseAfter(from, target);
}

/** The decisions that take a perfect robot from a pose to one goal. Strict progress makes the chain end. */
export async function chainDecisions(
  scene: Scene,
  destination: Destination,
  start: Pose,
): Promise<ExplainedDecision[]> {
  const { terrain } = scene;
  const goalCell = cellAt(terrain, destination.goal.xM, destination.goal.yM);
  const navigator = new TieredNavigator(scene, destination);
  const decisions: ExplainedDecision[] = [];
  for (let pose = start; cellAt(terrain, pose.xM, pose.yM) !== goalCell;) {
    const decision = await navigator.decide(pose);
    if (!decision) throw explainNoRoute(scene, destination, pose);
    decisions.push(decision);
    pose = poseAfterDecision(decision);
  }
  return decisions;
}
