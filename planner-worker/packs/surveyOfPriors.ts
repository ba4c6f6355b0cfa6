import { wrapRad } from '#app/geometry/angles.ts';
import { bearingRad, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { cellAt, type GridShape } from '#app/terrain/heightGrid.ts';
import { chanceAlong, stridesOf } from '../ground/strides.ts';
import { TURN_S_PER_RAD, type LegPrediction, type Priors, type Survey } from './pack.ts';

function predictLeg(grid: GridShape, priors: Priors, from: Pose, to: MapPoint): LegPrediction {
  const strides = stridesOf(grid, from, to);
  const turnRad = Math.abs(wrapRad(bearingRad(from, to) - from.yawRad));
  const turnS = TURN_S_PER_RAD * turnRad * priors.turnGain[cellAt(grid, from.xM, from.yM)];
  const paces = strides.edges.reduce((sum, edge) => sum + priors.pace[edge], 0);
  return {
    failure: chanceAlong(priors.failure, strides),
    contact: chanceAlong(priors.contact, strides),
    timeS: turnS + (paces * strides.runM) / CRUISE_SPEED_MPS,
  };
}

/** A survey that has no model of legs, and adds up the edges that each one crosses. */
export function surveyOfPriors(grid: GridShape, priors: Priors): Survey {
  return {
    priors,
    predictLegs: (from, targets) => Promise.resolve(targets.map((to) => predictLeg(grid, priors, from, to))),
  };
}
