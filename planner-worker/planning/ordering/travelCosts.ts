import { HEADING_COUNT, HEADING_STEP_RAD } from '#app/geometry/angles.ts';
import type { Mission } from '#app/mission/mission.ts';
import type { Remaining } from '#app/planner/plan.ts';
import { connectingLevel, remainingAt, type TieredFields } from '../../fields/tieredFields.ts';
import { findStepOut } from '../../ground/stepOut.ts';
import { stateOf } from '../legs.ts';
import type { Pipeline } from '../Pipeline.ts';
import type { Scene } from '../scene.ts';
import type { Job } from '../Stage.ts';
import { fieldWaypoints, type Stop } from '../waypoints.ts';

const NO_WAY: Remaining = { costS: Infinity, highRiskM: 0 };
const EVERY_YAW_RAD = Array.from({ length: HEADING_COUNT }, (_, heading) => heading * HEADING_STEP_RAD);

/** At the strictest level that connects. A goal with no heading may be left facing any way. */
function remainingFrom({ terrain, ground, tuning }: Scene, fields: TieredFields, from: Stop): Remaining {
  const leastAt = (place: Stop): Remaining | undefined =>
    (place.yawRad === undefined ? EVERY_YAW_RAD : [place.yawRad])
      .flatMap((yawRad) => {
        const state = stateOf(terrain, { ...place, yawRad });
        const level = connectingLevel(fields, state, tuning.maxAdmission);
        return level ? [remainingAt(fields, state)[level]] : [];
      })
      .sort((one, other) => one.highRiskM - other.highRiskM || one.costS - other.costS)
      .at(0);
  return leastAt(from) ?? leastAt({ ...from, ...findStepOut(ground, from) }) ?? NO_WAY;
}

/**
 * What the fields charge between a mission's waypoints, as `costs[to][from]`. `to` counts the goals, and then the start
 * if the mission returns there. `from` counts the start, and then the goals.
 */
export async function travelCosts(pipeline: Pipeline, job: Job, mission: Mission): Promise<Remaining[][]> {
  const scene = await pipeline.missionScene(job, mission);
  const { start, goals } = fieldWaypoints(scene, mission);
  const origins = [start, ...goals.slice(0, mission.goals.length)];
  const costs: Remaining[][] = [];
  for (const goal of goals) {
    const fields = await pipeline.fields(job, scene, goal, goals.length);
    costs.push(origins.map((origin) => remainingFrom(scene, fields, origin)));
  }
  return costs;
}
