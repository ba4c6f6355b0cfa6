import { z } from 'zod';
import { quaternionOf } from '#app/geometry/angles.ts';
import { clamp } from '#app/geometry/scalars.ts';
import type { OdometryPose } from '#app/link/telemetry.ts';
import type { RobotState } from '#app/robot/robot.ts';

export type TrunkPose = Pick<RobotState, 'pose' | 'zM' | 'pitchRad' | 'rollRad'>;

interface Quaternion {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** No battery takes a robot this far from where it started. */
export const coordinateSchema = z.number().min(-1e6).max(1e6);

export const ODOMETRY_FRAME = 'odom';

/** A `geometry_msgs/Pose`, converted once, here at the edge. */
export const poseSchema = z
  .object({
    position: z.object({ x: coordinateSchema, y: coordinateSchema, z: coordinateSchema }),
    orientation: z
      .object({ x: z.number(), y: z.number(), z: z.number(), w: z.number() })
      .refine(({ x, y, z, w }) => Math.abs(Math.hypot(x, y, z, w) - 1) < 0.01),
  })
  .transform(({ position, orientation: { x, y, z, w } }): TrunkPose => ({
    pose: {
      xM: position.x,
      yM: position.y,
      yawRad: Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)),
    },
    zM: position.z,
    pitchRad: Math.asin(clamp(2 * (w * y - z * x), -1, 1)),
    rollRad: Math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)),
  }));

export function orientationOf({ pose, pitchRad, rollRad }: TrunkPose): Quaternion {
  const [w, x, y, z] = quaternionOf(pose.yawRad, pitchRad, rollRad);
  return { x, y, z, w };
}

export function poseMessage(trunk: TrunkPose): object {
  return { position: { x: trunk.pose.xM, y: trunk.pose.yM, z: trunk.zM }, orientation: orientationOf(trunk) };
}

/** A `PoseStamped` on the level. Its stamp stays zero, which ROS reads as "the latest": the clocks need not agree. */
export function goalMessage(pose: OdometryPose): object {
  return {
    header: { frame_id: ODOMETRY_FRAME },
    pose: poseMessage({ pose, zM: 0, pitchRad: 0, rollRad: 0 }),
  };
}

/** The angle between the trunk's up and the sky's. */
export function tiltRad({ pitchRad, rollRad }: TrunkPose): number {
  return Math.acos(Math.cos(pitchRad) * Math.cos(rollRad));
}
