import { z } from 'zod';
import { JOINT_COUNT, JOINT_NAMES } from '#app/robot/go2Body.ts';
import { parseOrRefuse } from '#app/validate.ts';
import type { Servos } from '../physics/go2Model.ts';
import { TERMS, type TermName } from './terms.ts';

/** Every simulation can be advanced by any multiple of this. */
export const TICK_S = 0.02;
const MAX_HISTORY = 100;

const TERM_NAMES = Object.keys(TERMS) as TermName[];

/** One number for all joints, or one for each. */
function perJoint(value: z.ZodNumber): z.ZodType<number[]> {
  return z.preprocess(
    (given) => (typeof given === 'number' ? Array<number>(JOINT_COUNT).fill(given) : given),
    z.array(value).length(JOINT_COUNT),
  );
}

const frameTermSchema = z
  .object({
    term: z.enum(TERM_NAMES, {
      error: ({ input }) =>
        `unknown term ${JSON.stringify(input)}; the known ones are ${TERM_NAMES.join(', ')}`,
    }),
    size: z.int(),
    scale: z.union([z.number(), z.array(z.number())]).default(1),
  })
  .superRefine(({ term, size, scale }, context) => {
    const known = TERMS[term].size;
    if (size !== known) context.addIssue(`${term} has ${known} values, not ${size}`);
    else if (Array.isArray(scale) && scale.length !== size) {
      context.addIssue(`${term} needs one scale or ${size}, not ${scale.length}`);
    }
  });

export type FrameTerm = z.output<typeof frameTermSchema>;

export function frameSize(frame: readonly FrameTerm[]): number {
  return frame.reduce((sum, { size }) => sum + size, 0);
}

const specSchema = z
  .object({
    joints: z
      .array(z.enum(JOINT_NAMES))
      .length(JOINT_COUNT)
      .refine((names) => new Set(names).size === names.length, 'each joint must be named once'),
    default: perJoint(z.number()),
    stance: perJoint(z.number()).optional(),
    kp: perJoint(z.number().positive()),
    kd: perJoint(z.number().nonnegative()),
    actionScale: perJoint(z.number()),
    torqueLimit: perJoint(z.number().positive()),
    frame: z.array(frameTermSchema).min(1),
    history: z.int().min(1).max(MAX_HISTORY).default(1),
    historyOrder: z.enum(['oldest_first', 'newest_first']).default('oldest_first'),
    inputSize: z.int(),
    // Longer steps are unsound: at 10 ms a robot covers half the distance.
    physicsDt: z.number().min(0.0005).max(0.005),
    decimation: z.int().positive(),
  })
  .superRefine(({ frame, history, inputSize, physicsDt, decimation }, context) => {
    const size = frameSize(frame) * history;
    if (inputSize !== size) context.addIssue(`inputSize is ${inputSize}, but frame and history give ${size}`);
    const stepsPerTick = TICK_S / (physicsDt * decimation);
    if (Math.abs(stepsPerTick / Math.round(stepsPerTick) - 1) > 1e-6) {
      context.addIssue(`physicsDt × decimation must be ${TICK_S} s or a whole fraction of it`);
    }
  });

/** How a policy is wired to the robot. Joint lists are in the order of `joints`. */
export type ControllerSpec = z.output<typeof specSchema>;

export function parseSpec(data: unknown, label: string): ControllerSpec {
  return parseOrRefuse(specSchema, data, 'invalid-controller', label);
}

/** One of the spec's joint lists, in the order of `JOINT_NAMES`. */
export function inRobotOrder({ joints }: ControllerSpec, values: number[]): number[] {
  return JOINT_NAMES.map((name) => values[joints.indexOf(name)]);
}

/** The joint angles in which a robot is set down on level ground, in the order of `JOINT_NAMES`. */
export function stanceOf(spec: ControllerSpec): number[] {
  return inRobotOrder(spec, spec.stance ?? spec.default);
}

export function servosOf(spec: ControllerSpec): Servos {
  return {
    stiffnessNmPerRad: inRobotOrder(spec, spec.kp),
    dampingNmsPerRad: inRobotOrder(spec, spec.kd),
    torqueLimitNm: inRobotOrder(spec, spec.torqueLimit),
    stepS: spec.physicsDt,
  };
}
