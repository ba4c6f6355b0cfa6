import type { Random } from '#app/random.ts';
import { JOINT_COUNT, LEG_JOINTS, LEGS, type Leg } from '#app/robot/go2Body.ts';
import { frameSize, type FrameTerm } from '#simulator/controller/spec.ts';
import { add, mapColumns, mul, relu } from '../graph/arithmetic.ts';
import { perceptron, type Layer } from '../graph/layers.ts';
import { slice } from '../graph/shaping.ts';
import { constant, parameter, type Tensor } from '../graph/tensor.ts';
import type { Agent } from '../ppo/contracts.ts';
import { ACTION_SCALE_RAD, COMMAND_SCALE, CRITIC_EXTRAS, CRITIC_FRAME } from './design.ts';
import { frameReflection, JOINT_REFLECTION, reflect } from './mirror.ts';

const HIDDEN_WIDTHS = [160, 128];
const FIRST_SPREAD = 0.5;
const QUIET_OUTPUT_GAIN = 0.02;
/** How the hip, the thigh and the calf fold a leg at the top of its swing. */
const LIFT_RAD = [0, 0.4, -0.8];
/** How far a leg sweeps either way for each m/s at its foot. */
const SWEEP_RAD_PER_MPS = 0.33;
const FOOT_OFFSET_M = { forward: 0.19, left: 0.14 };

/** 1 for the diagonal that swings while the clock's sine is positive, and -1 for the other. */
export function diagonalOf({ front, left }: Leg): number {
  return front * left;
}

const legOf = (joint: number): Leg => LEGS[Math.floor(joint / LEG_JOINTS.length)];
const kindOf = (joint: number): number => joint % LEG_JOINTS.length;

/** A joint's sweep for each unit of the forward, left and turning commands. */
function sweepGains(joint: number): number[] {
  const { front, left } = legOf(joint);
  const hip = [0, -1, -FOOT_OFFSET_M.forward * front];
  const thigh = [1, 0, -FOOT_OFFSET_M.left * left];
  return [hip, thigh, [0, 0, 0]][kindOf(joint)].map((gain) => gain * SWEEP_RAD_PER_MPS);
}

export interface WalkingAgent extends Agent {
  /** From the controller's own frame to its actions: the part that ships. */
  policy: Layer;
}

/**
 * A fixed trot that does not walk by itself, plus a network. The network gives one correction that always applies
 * and one that applies in swing. Actor and critic each average a view and its mirror image, so every sample teaches
 * both sides and the robot cannot veer by habit.
 */
export function createWalkingAgent(frame: readonly FrameTerm[], random: Random): WalkingAgent {
  const actorSize = frameSize(frame);
  const criticSize = frameSize(CRITIC_FRAME) + CRITIC_EXTRAS;
  const actor = perceptron(
    'actor',
    [actorSize, ...HIDDEN_WIDTHS, 2 * JOINT_COUNT],
    random,
    QUIET_OUTPUT_GAIN,
  );
  const critic = perceptron('critic', [criticSize, ...HIDDEN_WIDTHS, 1], random, QUIET_OUTPUT_GAIN);
  const logSpreads = parameter('actor.logSpread', [1, LEG_JOINTS.length], () => Math.log(FIRST_SPREAD));

  function policy(observation: Tensor): Tensor {
    // Every frame begins with the clock's sine and cosine, and then the command.
    const perLeg = (column: number): Tensor =>
      mapColumns(slice(observation, 1, column, column + 1), JOINT_COUNT, (_, joint) =>
        diagonalOf(legOf(joint)),
      );
    const swing = relu(perLeg(0));
    const sweep = mapColumns(
      slice(observation, 1, 2, 5),
      JOINT_COUNT,
      (axis, joint) => sweepGains(joint)[axis] / COMMAND_SCALE / ACTION_SCALE_RAD[kindOf(joint)],
    );
    const lift = constant(
      LEGS.flatMap(() => LIFT_RAD.map((liftRad, kind) => liftRad / ACTION_SCALE_RAD[kind])),
    );

    const mirrored = actor(reflect(observation, frameReflection(frame)));
    const direct = actor(observation);
    const [always, inSwing] = [0, JOINT_COUNT].map((start) => {
      const half = (output: Tensor): Tensor => slice(output, 1, start, start + JOINT_COUNT);
      return mul(add(half(direct), reflect(half(mirrored), JOINT_REFLECTION)), 0.5);
    });
    return add(add(always, mul(perLeg(1), sweep)), mul(swing, add(inSwing, lift)));
  }

  return {
    observationSize: actorSize + criticSize,
    actionSize: JOINT_COUNT,
    memorySize: 0,
    logSpread: mapColumns(logSpreads, JOINT_COUNT, (kind, joint) => Number(kind === kindOf(joint))),
    policy,
    step(observation) {
      const privileged = slice(observation, 1, actorSize, actorSize + criticSize);
      const mirrored = reflect(privileged, frameReflection(CRITIC_FRAME, CRITIC_EXTRAS));
      return {
        mean: policy(slice(observation, 1, 0, actorSize)),
        value: mul(add(critic(privileged), critic(mirrored)), 0.5),
      };
    },
  };
}
