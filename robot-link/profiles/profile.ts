import type { z } from 'zod';
import type { SpeedCaps } from '#app/link/settings.ts';
import type { OdometryPose, Posture } from '#app/link/telemetry.ts';
import type { Velocity } from '#app/robot/robot.ts';
import type { Senses } from '../core/Senses.ts';

/** One way of talking to a robot, over one connection. Making one subscribes `Senses` to the robot's state. */
export interface Profile {
  readonly tellsMotion: boolean;
  /** Whether the robot's own avoidance is known to act on `walkTo`. */
  readonly avoidsOnGoals: boolean;
  /** Learns what it needs to know of a robot whose pose has begun to arrive. */
  greet(): Promise<void>;
  /** Lowers the caps to what the robot accepts. */
  fitCaps(caps: SpeedCaps): SpeedCaps;
  move(velocity: Velocity): void;
  /** Ends all motion, goals included, without waiting for anything. */
  halt(): void;
  /** Refuses unless the robot can take goals, and cancel them. */
  prepareGoals(signal: AbortSignal): Promise<void>;
  /** Call it every period. Null stands still. */
  walkTo(goal: OdometryPose | null): void;
  changePosture(posture: Posture, signal: AbortSignal): Promise<void>;
  damp(): Promise<void>;
}

/** A receiver that passes on what fits the schema, and counts the rest. */
export function checked<Schema extends z.ZodType>(
  senses: Senses,
  schema: Schema,
  take: (value: z.output<Schema>) => void,
): (message: unknown) => void {
  return (message) => {
    const result = schema.safeParse(message);
    if (result.success) take(result.data);
    else senses.droppedMessages++;
  };
}
