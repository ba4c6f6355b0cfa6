import { CRUISE_SPEED_MPS, EARTH_GRAVITY_MPS2, GO2 } from '#app/robot/go2.ts';

/** The coefficients of equations 3 and 4 of the energy paper, as docs/methods.md gives them. */
export interface EnergyModel {
  /** P₀: computing, sensing and holding a posture. */
  standingPowerW: number;
  /** m g, with any payload. */
  weightN: number;
  /** c_r: what the feet lose to the ground, as a share of the weight. */
  resistance: number;
  /** c_d: losses that grow with speed. */
  dragJsPerM2: number;
  /** κ: the share of potential energy that a descent gives back. */
  recovery: number;
}

/** 70 W standing and 180 W at the cruise speed: the middle of the 120 to 240 W that quoted run times imply. */
export const PRIOR_ENERGY: EnergyModel = {
  standingPowerW: GO2.standingPowerW,
  weightN: GO2.massKg * EARTH_GRAVITY_MPS2,
  resistance: 0.65,
  dragJsPerM2: 50,
  recovery: 0.3,
};

/** Keeps every edge's cost positive, however steep the descent. */
const LEAST_J_PER_M = 1;

/** The energy of walking `runM` across the map while climbing `riseM`, in `timeS`: ε times the ground length. */
export function walkingEnergyJ(model: EnergyModel, runM: number, riseM: number, timeS: number): number {
  const lengthM = Math.sqrt(runM * runM + riseM * riseM);
  const climbM = riseM > 0 ? riseM : model.recovery * riseM;
  const energyJ =
    model.standingPowerW * timeS +
    model.weightN * (model.resistance * runM + climbM) +
    (model.dragJsPerM2 * lengthM * lengthM) / timeS;
  return Math.max(energyJ, LEAST_J_PER_M * lengthM);
}

/** ε₀ v₀: the power of walking on flat firm ground at the cruise speed. */
export function cruisePowerW(model: EnergyModel): number {
  return walkingEnergyJ(model, CRUISE_SPEED_MPS, 0, 1);
}
