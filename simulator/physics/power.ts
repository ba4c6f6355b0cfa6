import { JOINT_COUNT, LEG_JOINTS } from '#app/robot/go2Body.ts';

/** Computers, sensors and idle drives. With the windings' loss it gives the 70 W of a standing Go2. */
const CONSTANT_LOAD_W = 60;
/** Heat in the windings of a hip or thigh motor. Assumed: no measurement is published. */
const WINDING_W_PER_NM2 = 0.35;
/** The knee has the same motor behind a linkage, whose ratio is that of the two peak torques. */
const KNEE_RATIO = 45.43 / 23.7;

const LOSS_W_PER_NM2 = Float64Array.from({ length: JOINT_COUNT }, (_, joint) =>
  LEG_JOINTS[joint % LEG_JOINTS.length] === 'calf' ? WINDING_W_PER_NM2 / KNEE_RATIO ** 2 : WINDING_W_PER_NM2,
);

/** What the battery supplies. A braking joint pays for its own heat, but returns nothing. */
export function electricalPowerW(torquesNm: Float64Array, speedsRadps: Float64Array): number {
  let powerW = CONSTANT_LOAD_W;
  for (let joint = 0; joint < JOINT_COUNT; joint++) {
    const torqueNm = torquesNm[joint];
    powerW += Math.max(0, torqueNm * speedsRadps[joint] + LOSS_W_PER_NM2[joint] * torqueNm * torqueNm);
  }
  return powerW;
}
