import { JOINT_NAMES, LEGS } from '#app/robot/go2Body.ts';
import type { ShippedController } from '#simulator/controller/shipped.ts';
import { frameSize, parseSpec, type ControllerSpec, type FrameTerm } from '#simulator/controller/spec.ts';
import { TERMS, type TermName } from '#simulator/controller/terms.ts';
import type { HardestGround } from './tiles.ts';

/** The scales bring each term to about unit size while walking. */
function scaled(term: TermName, scale: FrameTerm['scale']): FrameTerm {
  return { term, size: TERMS[term].size, scale };
}

export const COMMAND_SCALE = 1.5;

const BODY_FRAME = [
  scaled('gait_clock', 1),
  scaled('command', COMMAND_SCALE),
  scaled('base_lin_vel', 1.5),
  scaled('base_ang_vel', 0.5),
  scaled('projected_gravity', [3, 3, 1]),
  scaled('joint_pos_minus_default', 2.5),
  scaled('joint_vel', 0.15),
  scaled('previous_raw_action', 0.5),
  scaled('foot_load', 2),
];

export const FRAMES: Record<ShippedController, FrameTerm[]> = {
  blind: BODY_FRAME,
  perceptive: [...BODY_FRAME, scaled('foot_scan', 7), scaled('path_scan', 5)],
};

/** A blind robot can be ready for a high step only by stepping high everywhere, which costs power on all ground. */
export const HARDEST_GROUND: Record<ShippedController, HardestGround> = {
  blind: { stepM: 0.25, dropM: 0.5, roughnessM: 0.38 },
  perceptive: { stepM: 0.45, dropM: 0.7, roughnessM: 0.6 },
};

/** The critic sees this without noise, and then the friction and the payload. */
export const CRITIC_FRAME = FRAMES.perceptive;
export const CRITIC_EXTRAS = 2;

/** For the hip, the thigh and the calf. */
export const ACTION_SCALE_RAD = [0.15, 0.3, 0.3];

/** A tall stance, which keeps the shins steep and clear of the ground. */
export function controllerSpec(kind: ShippedController): ControllerSpec {
  const spec = {
    joints: JOINT_NAMES,
    default: LEGS.flatMap(({ front, left }) => [0.04 * left, front > 0 ? 0.66 : 0.72, -1.3]),
    kp: 35,
    kd: 0.8,
    actionScale: LEGS.flatMap(() => ACTION_SCALE_RAD),
    torqueLimit: LEGS.flatMap(() => [23.7, 23.7, 35.55]),
    frame: FRAMES[kind],
    inputSize: frameSize(FRAMES[kind]),
    physicsDt: 0.005,
    decimation: 4,
  };
  return parseSpec(spec, kind);
}
