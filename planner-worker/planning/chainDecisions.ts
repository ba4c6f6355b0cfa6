import type { Pose } from '#app/geometry/frames.ts';
import { poseAfterDecision, type ExplainedDecision } from '#app/planner/plan.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import type { Errand } from '../navigators/navigator.ts';
import { TieredNavigator } from '../navigators/tiered/TieredNavigator.ts';
import { explainNoRoute } from './explainNoRoute.ts';
import { straightPassage, type Passage } from './passage.ts';

/** The tiered decisions that take a perfect robot from a pose to one goal. Strict progress makes the chain end. */
export async function* decideInTurn(errand: Errand, start: Pose): AsyncGenerator<ExplainedDecision> {
  const { scene, goalIndex, goal, isOnTheWay } = errand;
  const { terrain } = scene;
  const destination = { goalIndex, goal, isOnTheWay, fields: await errand.fields() };
  const goalCell = cellAt(terrain, goal.xM, goal.yM);
  const navigator = new TieredNavigator(scene, destination);
  for (let pose = start; cellAt(terrain, pose.xM, pose.yM) !== goalCell;) {
    const decision = await navigator.decide(pose);
    if (!decision) throw explainNoRoute(scene, destination, pose);
    yield decision;
    pose = poseAfterDecision(decision);
  }
}

export async function chainDecisions(errand: Errand, start: Pose): Promise<Passage[]> {
  const passages: Passage[] = [];
  for await (const decision of decideInTurn(errand, start))
    passages.push(straightPassage(errand.scene, decision));
  return passages;
}
