import { z } from 'zod';

/** rosbridge's own port, which `footfall bridge` and `footfall emulate` take too. */
export const DEFAULT_ROBOT_PORT = 9090;

/** The robot does nothing with a slower command: metres a second for walking, radians a second for turning. */
export const SPEED_FLOOR = 0.2;

/** The most that an operator may set is what every firmware mode but "ai" accepts, and a planner has use for. */
const speedCapsSchema = z.strictObject({
  forwardMps: z.number().min(SPEED_FLOOR).max(1).default(0.6),
  backwardMps: z.number().min(SPEED_FLOOR).max(0.6).default(0.3),
  sidewaysMps: z.number().min(SPEED_FLOOR).max(0.6).default(0.3),
  yawRateRadps: z.number().min(SPEED_FLOOR).max(1.5).default(0.8),
});
export type SpeedCaps = z.output<typeof speedCapsSchema>;

export const linkSettingsSchema = z.strictObject({
  /** A bridge that wants a token takes it here: `ws://host:9090/?token=…`. */
  url: z
    .url({ protocol: /^wss?$/, error: `Expected an address such as ws://127.0.0.1:${DEFAULT_ROBOT_PORT}` })
    .max(2048),
  /** "unitree": Unitree's own messages. "ros2": `/cmd_vel` and `/odom`, which tell nothing but the pose. */
  profile: z.enum(['unitree', 'ros2']).default('unitree'),
  caps: speedCapsSchema.prefault({}),
  /** A mission sends only its local goals, and the robot's own stack walks to them. The caps do not bind it. */
  goalAlone: z.boolean().default(false),
});
export type LinkSettings = z.output<typeof linkSettingsSchema>;
