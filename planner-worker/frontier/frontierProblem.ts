import { HEADING_STEP_RAD } from '#app/geometry/angles.ts';
import { bearingRad, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { Trip } from '#app/mission/mission.ts';
import { ADMISSION_LEVELS, type AdmissionLevel } from '#app/planner/risk.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import {
  connectingLevel,
  type FieldTuning,
  type Network,
  type TieredFields,
} from '../fields/tieredFields.ts';
import { findStepOut } from '../ground/stepOut.ts';
import { explainNoRoute } from '../planning/explainNoRoute.ts';
import { stateOf } from '../planning/legs.ts';
import type { Pipeline } from '../planning/Pipeline.ts';
import type { Scene } from '../planning/scene.ts';
import type { Job } from '../planning/Stage.ts';
import { fieldWaypoints } from '../planning/waypoints.ts';

/** Plain data, so that it can cross to the frontier's thread. */
export interface FrontierProblem {
  network: Network;
  admission: AdmissionLevel;
  tuning: Omit<FieldTuning, 'lambda'>;
  /** One for each goal. Its start state does not depend on λ, which keeps the frontier exactly monotone. */
  stages: { startState: number; goalCell: number }[];
  /** Of all the goals together. It is the same at every λ. */
  waitS: number;
}

/** At a goal on the way: facing the next one, or as near to that as the fields connect. */
function leavingPose({ terrain, tuning }: Scene, fields: TieredFields, here: MapPoint, next: MapPoint): Pose {
  const poses = [0, 1, -1, 2, -2, 3, -3, 4].map((steps) => ({
    ...here,
    yawRad: bearingRad(here, next) + steps * HEADING_STEP_RAD,
  }));
  return (
    poses.find((pose) => connectingLevel(fields, stateOf(terrain, pose), tuning.maxAdmission)) ?? poses[0]
  );
}

/** Poses the frontier at the strictest admission level that connects every goal. */
export async function frontierProblem(
  pipeline: Pipeline,
  job: Job,
  scene: Scene,
  mission: Trip,
): Promise<FrontierProblem> {
  const { terrain, ground, network, tuning } = scene;
  const { start, goals } = fieldWaypoints(scene, mission);
  const stages: FrontierProblem['stages'] = [];
  let rank = 0;
  for (const [goalIndex, goal] of goals.entries()) {
    const fields = await pipeline.fields(job, scene, goal, goals.length);
    const standing = goalIndex === 0 ? start : leavingPose(scene, fields, goals[goalIndex - 1], goal);
    const states = [standing, { ...standing, ...findStepOut(ground, standing) }].map((pose) =>
      stateOf(terrain, pose),
    );
    const levels = states.map((state) => connectingLevel(fields, state, tuning.maxAdmission));
    const level = levels[0] ?? levels[1];
    if (!level) throw explainNoRoute(scene, { goalIndex, goal, fields }, standing);
    rank = Math.max(rank, ADMISSION_LEVELS.indexOf(level));
    stages.push({ startState: states[levels.indexOf(level)], goalCell: cellAt(terrain, goal.xM, goal.yM) });
  }
  const { base, highRiskRule } = tuning;
  const waitS = goals.reduce((sumS, goal) => sumS + (goal.waitS ?? 0), 0);
  return { network, admission: ADMISSION_LEVELS[rank], tuning: { base, highRiskRule }, stages, waitS };
}
