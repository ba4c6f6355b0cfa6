import { z } from 'zod';
import type { SpeedCaps } from '#app/link/settings.ts';
import type { OdometryPose } from '#app/link/telemetry.ts';
import { RefusalError } from '#app/refusal.ts';
import { STANDSTILL, type Velocity } from '#app/robot/robot.ts';
import type { Senses } from '../core/Senses.ts';
import { isStandstill } from '../core/shapeCommand.ts';
import { goalMessage, poseSchema } from '../go2/poses.ts';
import { CANCEL_SERVICE, ROS2_TOPICS } from '../go2/topics.ts';
import type { RosbridgeClient } from '../rosbridge/connectRosbridge.ts';
import { checked, type Profile } from './profile.ts';

const ODOMETRY_GAP_S = 0.04;
/** A common Go2 driver drops an all-zero twist and lets the last Move run out. This one passes, and moves nothing. */
const ALMOST_STILL: Velocity = { ...STANDSTILL, forwardMps: 1e-6 };

const odometrySchema = z.object({ pose: z.object({ pose: poseSchema }) });

function noPostures(): Promise<never> {
  const message = "The plain ROS 2 profile cannot change the robot's posture. Use the hand remote.";
  return Promise.reject(new RefusalError('robot-not-ready', message));
}

/** `/cmd_vel` and `/odom`, and Nav2 for goals. */
export class Ros2Profile implements Profile {
  readonly tellsMotion = false;
  readonly avoidsOnGoals = false;
  readonly changePosture = noPostures;
  readonly damp = noPostures;
  private goal: OdometryPose | null = null;
  private isMoving = false;

  constructor(
    private readonly client: RosbridgeClient,
    senses: Senses,
    private readonly usesGoals: boolean,
  ) {
    client.advertise(ROS2_TOPICS.velocity);
    if (usesGoals) client.advertise(ROS2_TOPICS.goal);
    const takeOdometry = checked(senses, odometrySchema, ({ pose }) => senses.takePose(pose.pose));
    client.subscribe(ROS2_TOPICS.odometry, takeOdometry, ODOMETRY_GAP_S);
  }

  greet(): Promise<void> {
    return Promise.resolve();
  }

  fitCaps(caps: SpeedCaps): SpeedCaps {
    return caps;
  }

  move(velocity: Velocity): void {
    if (this.isMoving && isStandstill(velocity)) this.sendTwist(ALMOST_STILL);
    this.sendTwist(velocity);
    this.isMoving = !isStandstill(velocity);
  }

  halt(): void {
    this.isMoving = true;
    this.move(STANDSTILL);
    if (this.usesGoals) void this.cancelGoal();
  }

  async prepareGoals(): Promise<void> {
    if (await this.client.callService(CANCEL_SERVICE)) return;
    const message = `Nothing answers ${CANCEL_SERVICE.name}, so a goal could not be taken back. Start Nav2, or send velocities.`;
    throw new RefusalError('robot-not-ready', message);
  }

  walkTo(goal: OdometryPose | null): void {
    if (goal === this.goal) return;
    if (goal) this.client.publish(ROS2_TOPICS.goal, goalMessage(goal));
    else this.halt();
    this.goal = goal;
  }

  private async cancelGoal(): Promise<void> {
    this.goal = null;
    await this.client.callService(CANCEL_SERVICE);
    this.cancelLateGoal();
  }

  /** A goal travels by topic and its cancel by service, so the cancel may have overtaken it. */
  private cancelLateGoal(): void {
    if (!this.goal) void this.client.callService(CANCEL_SERVICE);
  }

  private sendTwist({ forwardMps, leftMps, yawRateRadps }: Velocity): void {
    this.client.publish(ROS2_TOPICS.velocity, {
      linear: { x: forwardMps, y: leftMps, z: 0 },
      angular: { x: 0, y: 0, z: yawRateRadps },
    });
  }
}
