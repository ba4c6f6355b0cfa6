import { HEADING_COUNT, HEADING_STEP_RAD } from '#app/geometry/angles.ts';
import type { Pose } from '#app/geometry/frames.ts';
import type { Remaining } from '#app/planner/plan.ts';
import { ADMISSION_LEVELS, isAdmitted, type AdmissionLevel } from '#app/planner/risk.ts';
import { moveBy } from '#app/robot/motion.ts';
import { columnAt, rowAt } from '#app/terrain/heightGrid.ts';
import { remainingOf, tollPerCm } from '../../fields/pricing.ts';
import { valueAt, type SolvedField, type TieredFields } from '../../fields/tieredFields.ts';
import { stateOf } from '../../planning/legs.ts';
import type { Scene } from '../../planning/scene.ts';
import { isLess } from '../tiered/selectLocalGoal.ts';

/**
 * H at a pose: a field, interpolated between the eight states around it. The nearest state says whether the pose is
 * connected, and over how much high-risk ground; those that disagree with it are left out.
 */
export function costToGo({ terrain }: Scene, solved: SolvedField, pose: Pose): Remaining {
  const { pricing } = solved.graph;
  const state = stateOf(terrain, pose);
  const nearest = state < 0 ? Infinity : valueAt(solved, state);
  const remaining = remainingOf(pricing, nearest);
  if (nearest === Infinity) return remaining;

  const x = columnAt(terrain, pose.xM) - 0.5;
  const y = rowAt(terrain, pose.yM) - 0.5;
  const turn = pose.yawRad / HEADING_STEP_RAD;
  let change = 0;
  let weights = 0;
  for (let corner = 0; corner < 8; corner++) {
    const column = Math.floor(x) + (corner & 1);
    const row = Math.floor(y) + ((corner >> 1) & 1);
    const heading = Math.floor(turn) + (corner >> 2);
    const gap = valueAt(solved, (row * terrain.width + column) * HEADING_COUNT + (heading & 7)) - nearest;
    if (!(Math.abs(gap) < tollPerCm(pricing) / 2)) continue;
    const weight = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row)) * (1 - Math.abs(turn - heading));
    change += weight * gap;
    weights += weight;
  }
  return { ...remaining, costS: remaining.costS + change / weights };
}

/** The field that leads on from a pose. */
export interface Bearings {
  /** The pose that was looked up, which the field connects. */
  at: Pose;
  level: AdmissionLevel;
  remaining: Remaining;
  /** With the contact surcharge, so that it compares across levels. */
  rated: Remaining;
}

/** Beside an obstacle a footprint may fit while its nearest state does not. The states around it then stand in. */
function lookAround(
  scene: Scene,
  solved: SolvedField,
  pose: Pose,
): Pick<Bearings, 'at' | 'remaining'> | undefined {
  const { cellM } = scene.terrain;
  for (const leftM of [0, cellM, -cellM]) {
    for (const turnRad of [0, HEADING_STEP_RAD / 2, -HEADING_STEP_RAD / 2]) {
      const at = moveBy(pose, 0, leftM, turnRad);
      const remaining = costToGo(scene, solved, at);
      if (remaining.costS < Infinity) return { at, remaining };
    }
  }
  return undefined;
}

/** As `tiered` ranks them: the contact level if it saves its surcharge, and the high level only if no other connects. */
export function takeBearings(scene: Scene, fields: TieredFields, pose: Pose): Bearings | undefined {
  const { maxAdmission, surchargeS, lambda } = scene.tuning;
  let best: Bearings | undefined;
  for (const level of ADMISSION_LEVELS) {
    if (!isAdmitted(level, maxAdmission) || (level === 'high' && best)) break;
    const found = lookAround(scene, fields[level], pose);
    if (!found) continue;
    const { costS, highRiskM } = found.remaining;
    const rated = { highRiskM, costS: costS + (level === 'low' ? 0 : surchargeS * (1 + lambda)) };
    if (!best || isLess(rated, best.rated)) best = { ...found, level, rated };
  }
  return best;
}
