import { HEADING_COUNT } from '#app/geometry/angles.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { stridesOf } from '../ground/strides.ts';
import { achievedSpeedMps, surfaceEnergyAt, type EnergyModel, type SurfaceEnergy } from '../packs/energy.ts';
import type { Survey } from '../packs/pack.ts';
import type { Scene } from '../planning/scene.ts';
import { slowedMoves } from './slowedMoves.ts';

/**
 * A pack's times are for firm ground, at the command `speedMps`. These are its times on the surfaces and within the
 * limits of slow zones, for its priors and its legs alike.
 */
export function slowedSurvey(
  survey: Survey,
  model: EnergyModel,
  { surfaces, speedLimits }: Pick<Scene, 'surfaces' | 'speedLimits'>,
  speedMps = CRUISE_SPEED_MPS,
): Survey {
  const grid = surfaces ?? speedLimits;
  if (!grid) return survey;
  const underfootAt = (cell: number): SurfaceEnergy => {
    const underfoot = surfaceEnergyAt(model, surfaces, cell);
    const share = (speedLimits?.limitsMps[cell] ?? Infinity) / speedMps;
    return share < 1 ? { ...underfoot, speedShare: share * underfoot.speedShare } : underfoot;
  };
  const firmPace = survey.priors.pace;
  const pace = firmPace.slice();
  for (let cell = 0; cell < pace.length / HEADING_COUNT; cell++) {
    const underfoot = underfootAt(cell);
    if (underfoot === model.surfaces.firm) continue;
    for (let edge = cell * HEADING_COUNT; edge < (cell + 1) * HEADING_COUNT; edge++) {
      pace[edge] = CRUISE_SPEED_MPS / achievedSpeedMps(underfoot, CRUISE_SPEED_MPS / pace[edge]);
    }
  }
  return {
    ...survey,
    priors: { ...survey.priors, pace },
    predictMoves: survey.predictMoves && slowedMoves(survey.predictMoves, model, grid, underfootAt),
    predictLegs: async (from, targets) =>
      (await survey.predictLegs(from, targets)).map((leg, index) => {
        const { edges, runM } = stridesOf(grid, from, targets[index]);
        const lostPace = edges.reduce((sum, edge) => sum + pace[edge] - firmPace[edge], 0);
        return { ...leg, timeS: leg.timeS + (lostPace * runM) / CRUISE_SPEED_MPS };
      }),
  };
}
