/**
 * The Go2's published link geometry. Frames are x forward, y left, z up. With all joints at zero every link
 * frame is parallel to the trunk's and the legs hang straight down. A hip turns about x; a thigh and a calf about y.
 */
export const GO2_BODY = {
  /** The front left hip joint, from the trunk's origin. */
  hipForwardM: 0.1934,
  hipLeftM: 0.0465,
  /** The thigh joint lies this far outboard of the hip joint. */
  thighOutM: 0.0955,
  /** The length of a thigh, and of a calf to the centre of its foot. */
  linkM: 0.213,
  trunk: { radiusM: 0.057, rearM: -0.14, frontM: 0.28 },
  head: { radiusM: 0.047, forwardM: 0.293, upM: -0.06 },
  hip: { radiusM: 0.046, outM: 0.08 },
  thighRadiusM: 0.015,
  calfRadiusM: 0.012,
  footRadiusM: 0.022,
} as const;

export interface Leg {
  name: string;
  /** 1 for a front leg, -1 for a rear one. */
  front: number;
  /** 1 for a left leg, -1 for a right one. */
  left: number;
}

/** In the order of `RobotState.jointsRad`. */
export const LEGS: readonly Leg[] = [
  { name: 'FL', front: 1, left: 1 },
  { name: 'FR', front: 1, left: -1 },
  { name: 'RL', front: -1, left: 1 },
  { name: 'RR', front: -1, left: -1 },
];

export const LEG_JOINTS = ['hip', 'thigh', 'calf'] as const;
export const JOINT_NAMES = LEGS.flatMap(({ name }) => LEG_JOINTS.map((joint) => `${name}_${joint}`));
export const JOINT_COUNT = JOINT_NAMES.length;
