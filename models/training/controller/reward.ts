import { GO2_BODY, JOINT_COUNT, LEG_JOINTS, LEGS } from '#app/robot/go2Body.ts';
import { STRIDE_HZ } from '#simulator/controller/gaitClock.ts';
import { LAYOUT } from '#simulator/physics/go2Model.ts';
import type { Walker } from '#simulator/walker.ts';
import { diagonalOf } from './agent.ts';

/** What each thing earns or costs in one step. */
const WEIGHT = {
  alive: 0.3,
  speed: 1.2,
  exactSpeed: 0.6,
  turn: 0.5,
  exactTurn: 0.3,
  bouncePerMps2: 0.3,
  swayPerRadps2: 0.025,
  roll: 1.5,
  pitch: 1,
  crouchPerM2: 25,
  powerPerW: 0.0009,
  actionChange: 0.008,
  splayPerRad2: 0.4,
  swingShortfallPerM: 2.5,
  fidgetPerRadps: 0.015,
  restlessFoot: 0.15,
  bracing: 0.04,
  nonFootContact: 2,
};
/** Brings a discounted return to a few units, which the critic learns easily. */
const REWARD_SCALE = 0.03;
const STANCE_HEIGHT_M = 0.335;
const SWING_CLEARANCE_M = 0.08;
/** The trunk should take up this share of the ground's slope. */
const PITCH_FOLLOWING = 0.7;

/** A broad reward that leads towards the command, and a sharp one for meeting it. */
function tracking({ commanded, motion, physics }: Walker): number {
  const speedError2 =
    (commanded.forwardMps - motion.velocityMps[0]) ** 2 + (commanded.leftMps - motion.velocityMps[1]) ** 2;
  const turnError = Math.abs(commanded.yawRateRadps - physics.views.twist[5]);
  return (
    WEIGHT.speed * Math.exp(-speedError2 / 0.3) +
    WEIGHT.exactSpeed * Math.exp(-Math.sqrt(speedError2) / 0.2) +
    WEIGHT.turn * Math.exp(-(turnError ** 2) / 0.5) +
    WEIGHT.exactTurn * Math.exp(-turnError / 0.3)
  );
}

function postureCost({ motion, physics }: Walker): number {
  const { trunk, twist, jointsRad } = physics.views;
  const { window } = physics;
  const eastM = GO2_BODY.hipForwardM * motion.cosYaw;
  const northM = GO2_BODY.hipForwardM * motion.sinYaw;
  const frontM = window.heightM(trunk[0] + eastM, trunk[1] + northM);
  const rearM = window.heightM(trunk[0] - eastM, trunk[1] - northM);
  const fallSine = (rearM - frontM) / Math.sqrt((rearM - frontM) ** 2 + (2 * GO2_BODY.hipForwardM) ** 2);
  const crouchM = Math.max(0, STANCE_HEIGHT_M - trunk[2] + (frontM + rearM) / 2);
  let splay = 0;
  for (let hip = 0; hip < JOINT_COUNT; hip += LEG_JOINTS.length) splay += jointsRad[hip] ** 2;
  return (
    WEIGHT.bouncePerMps2 * motion.velocityMps[2] ** 2 +
    WEIGHT.swayPerRadps2 * (twist[3] ** 2 + twist[4] ** 2) +
    WEIGHT.roll * motion.down[1] ** 2 +
    WEIGHT.pitch * (motion.down[0] - PITCH_FOLLOWING * fallSine) ** 2 +
    WEIGHT.crouchPerM2 * crouchM ** 2 +
    WEIGHT.splayPerRad2 * splay
  );
}

/** A swinging foot should clear the highest ground on the rest of its way. */
function swingCost({ clock, commanded, motion, physics }: Walker): number {
  const { geomsM } = physics.views;
  const { window } = physics;
  let cost = 0;
  for (let leg = 0; leg < LEGS.length; leg++) {
    const diagonal = diagonalOf(LEGS[leg]);
    const swing = diagonal * clock.sine;
    if (swing <= 0) continue;
    const foot = 3 * LAYOUT.footGeoms[leg];
    const remainingM = (commanded.forwardMps * (1 + diagonal * clock.cosine)) / (2 * STRIDE_HZ);
    let groundM = -Infinity;
    for (let share = 0; share <= 1; share += 0.5) {
      const aheadM = share * remainingM;
      groundM = Math.max(
        groundM,
        window.heightM(geomsM[foot] + aheadM * motion.cosYaw, geomsM[foot + 1] + aheadM * motion.sinYaw),
      );
    }
    const wantedM = groundM + GO2_BODY.footRadiusM + SWING_CLEARANCE_M * swing;
    cost += WEIGHT.swingShortfallPerM * swing * Math.max(0, wantedM - geomsM[foot + 2]);
  }
  return cost;
}

/** Legs that brace against each other hold the robot just as still, but heat the motors. */
function standingCost({ physics, lastAction }: Walker): number {
  const { jointSpeedsRadps, sensors } = physics.views;
  let cost = 0;
  for (const speedRadps of jointSpeedsRadps) cost += WEIGHT.fidgetPerRadps * Math.abs(speedRadps);
  for (const action of lastAction) cost += WEIGHT.bracing * action * action;
  for (const foot of LAYOUT.footSensors) if (sensors[foot] === 0) cost += WEIGHT.restlessFoot;
  return cost;
}

/** For the step just taken. `actionChange` is the squared change of the action. */
export function walkingReward(walker: Walker, actionChange: number, powerW: number): number {
  const cost =
    postureCost(walker) +
    (walker.clock.isRunning ? swingCost(walker) : standingCost(walker)) +
    WEIGHT.actionChange * actionChange +
    WEIGHT.powerPerW * powerW;
  // The floor keeps a fall from ever being a way out of the costs.
  const earned = Math.max(0, WEIGHT.alive + tracking(walker) - cost);
  return REWARD_SCALE * (earned - (walker.physics.nonFootShare > 0 ? WEIGHT.nonFootContact : 0));
}
