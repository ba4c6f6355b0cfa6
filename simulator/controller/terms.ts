import { clamp } from '#app/geometry/scalars.ts';
import { JOINT_COUNT, LEGS } from '#app/robot/go2Body.ts';
import type { Velocity } from '#app/robot/robot.ts';
import { LAYOUT } from '../physics/go2Model.ts';
import type { Go2Physics } from '../physics/go2Physics.ts';
import type { TrunkMotion } from '../physics/trunkMotion.ts';
import type { GaitClock } from './gaitClock.ts';

/** All that a controller can be told. Joint lists are in the controller's own order. */
export interface Senses {
  physics: Go2Physics;
  motion: TrunkMotion;
  clock: GaitClock;
  commanded: Velocity;
  lastAction: Float32Array;
  /** Each of the controller's joints, as an index into `JOINT_NAMES`. */
  joints: number[];
  restRad: number[];
}

export interface Term {
  size: number;
  /** The sensor's error is uniform within this, in the term's own unit. */
  noise: number;
  read(senses: Senses, out: Float32Array, at: number): void;
}

/** Metres forward and left, in the frame that turns with the trunk's yaw alone. */
export type ScanPoint = readonly [forwardM: number, leftM: number];

function lattice(forwardM: number[], leftM: number[]): ScanPoint[] {
  return leftM.flatMap((y) => forwardM.map((x): ScanPoint => [x, y]));
}

function tenths(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, index) => (from + index) / 10);
}

export const HEIGHT_SCAN = lattice(tenths(-8, 8), tenths(-5, 5));
const HEIGHT_SCAN_DROP_M = 0.5;
export const PATH_SCAN = lattice([-0.35, 0, 0.3, 0.45, 0.6, 0.8], [-0.15, 0, 0.15]);
const PATH_SCAN_DROP_M = 0.35;
export const FOOT_SCAN = [...lattice([-0.12, 0, 0.06, 0.12, 0.2, 0.3], [0]), ...lattice([0.02], [-0.1, 0.1])];
/** The force at which a foot's sensor reads one half. */
const FOOT_HALF_LOAD_N = 40;

/** The height of a point above the ground at each scan point around it, less `dropM`, within ±`limitM`. */
function scan(points: ScanPoint[], dropM: number, limitM: number) {
  return (
    { physics, motion }: Senses,
    from: Float64Array,
    offset: number,
    out: Float32Array,
    at: number,
  ): void => {
    const { cosYaw, sinYaw } = motion;
    for (let index = 0; index < points.length; index++) {
      const point = points[index];
      const xM = from[offset] + point[0] * cosYaw - point[1] * sinYaw;
      const yM = from[offset + 1] + point[0] * sinYaw + point[1] * cosYaw;
      out[at + index] = clamp(from[offset + 2] - physics.window.heightM(xM, yM) - dropM, -limitM, limitM);
    }
  };
}

function trunkScan(points: ScanPoint[], dropM: number, limitM: number): Term {
  const readScan = scan(points, dropM, limitM);
  return {
    size: points.length,
    noise: 0.004,
    read: (senses, out, at) => readScan(senses, senses.physics.views.trunk, 0, out, at),
  };
}

const readFootScan = scan(FOOT_SCAN, 0, 0.4);

/** The observation terms that a spec.json may name. docs/controllers.md defines each. */
export const TERMS = {
  base_lin_vel: { size: 3, noise: 0.025, read: ({ motion }, out, at) => out.set(motion.velocityMps, at) },
  base_ang_vel: {
    size: 3,
    noise: 0.03,
    read({ physics }, out, at) {
      for (let axis = 0; axis < 3; axis++) out[at + axis] = physics.views.twist[3 + axis];
    },
  },
  projected_gravity: { size: 3, noise: 0.006, read: ({ motion }, out, at) => out.set(motion.down, at) },
  command: {
    size: 3,
    noise: 0,
    read({ commanded }, out, at) {
      out[at] = commanded.forwardMps;
      out[at + 1] = commanded.leftMps;
      out[at + 2] = commanded.yawRateRadps;
    },
  },
  joint_pos_minus_default: {
    size: JOINT_COUNT,
    noise: 0.002,
    read({ physics, joints, restRad }, out, at) {
      const { jointsRad } = physics.views;
      for (let joint = 0; joint < JOINT_COUNT; joint++)
        out[at + joint] = jointsRad[joints[joint]] - restRad[joint];
    },
  },
  joint_vel: {
    size: JOINT_COUNT,
    noise: 0.15,
    read({ physics, joints }, out, at) {
      const { jointSpeedsRadps } = physics.views;
      for (let joint = 0; joint < JOINT_COUNT; joint++) out[at + joint] = jointSpeedsRadps[joints[joint]];
    },
  },
  previous_raw_action: {
    size: JOINT_COUNT,
    noise: 0,
    read: ({ lastAction }, out, at) => out.set(lastAction, at),
  },
  gait_clock: {
    size: 2,
    noise: 0,
    read({ clock }, out, at) {
      out[at] = clock.sine;
      out[at + 1] = clock.cosine;
    },
  },
  foot_load: {
    size: LEGS.length,
    noise: 0.02,
    read({ physics }, out, at) {
      const { sensors } = physics.views;
      for (let leg = 0; leg < LEGS.length; leg++) {
        const force = LAYOUT.footSensors[leg] + 1;
        const forceN = Math.sqrt(sensors[force] ** 2 + sensors[force + 1] ** 2 + sensors[force + 2] ** 2);
        out[at + leg] = forceN / (forceN + FOOT_HALF_LOAD_N);
      }
    },
  },
  height_scan: trunkScan(HEIGHT_SCAN, HEIGHT_SCAN_DROP_M, 1),
  path_scan: trunkScan(PATH_SCAN, PATH_SCAN_DROP_M, 0.6),
  foot_scan: {
    size: LEGS.length * FOOT_SCAN.length,
    noise: 0.004,
    read(senses, out, at) {
      const { geomsM } = senses.physics.views;
      for (let leg = 0; leg < LEGS.length; leg++) {
        readFootScan(senses, geomsM, 3 * LAYOUT.footGeoms[leg], out, at + leg * FOOT_SCAN.length);
      }
    },
  },
} satisfies Record<string, Term>;

export type TermName = keyof typeof TERMS;
