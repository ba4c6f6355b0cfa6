import { toRad, wrapRad } from '#app/geometry/angles.ts';
import type { Pose } from '#app/geometry/frames.ts';
import type { Random } from '#app/random.ts';
import { moveBy } from '#app/robot/motion.ts';
import { bodyTravel } from '#robot-link/core/Senses.ts';
import type { TrunkPose } from '#robot-link/go2/poses.ts';
import type { Ground } from '../physics/ground.ts';

export interface Drift {
  /** Distances read this share too long. */
  distanceShare: number;
  /** The heading creeps to the left by this much, walking or standing. */
  degPerMinute: number;
}

export const DEFAULT_DRIFT: Drift = { distanceShare: 0.02, degPerMinute: 1 };
/** The robot was carried or walked about this far between starting up and being placed. */
const OFFSET_M = 3;

/** Where the robot believes it is. */
export class Odometry {
  pose: Pose = { xM: 0, yM: 0, yawRad: 0 };
  zM = 0;

  constructor(
    private truth: TrunkPose,
    public drift: Drift,
    private readonly random: Random,
  ) {
    this.restart();
  }

  restart(): void {
    const offsetM = (): number => this.random.uniform(-OFFSET_M, OFFSET_M);
    this.pose = { xM: offsetM(), yM: offsetM(), yawRad: this.random.uniform(-Math.PI, Math.PI) };
    this.zM = this.random.uniform(0, 1);
  }

  follow(truth: TrunkPose, stepS: number): void {
    const scale = 1 + this.drift.distanceShare;
    const creepRad = (toRad(this.drift.degPerMinute) * stepS) / 60;
    const [forwardM, leftM, turnRad] = bodyTravel(this.truth.pose, truth.pose);
    const pose = moveBy(this.pose, scale * forwardM, scale * leftM, turnRad + creepRad);
    this.pose = { ...pose, yawRad: wrapRad(pose.yawRad) };
    this.zM += scale * (truth.zM - this.truth.zM);
    this.truth = truth;
  }

  /** The true ground, as it lies in the odometry frame at this moment. */
  groundSeen(ground: Ground): Ground {
    const { pose, zM, truth } = this;
    const [cos, sin] = [Math.cos(truth.pose.yawRad - pose.yawRad), Math.sin(truth.pose.yawRad - pose.yawRad)];
    return {
      sampleAtM: 0,
      heightM(xM, yM) {
        const [x, y] = [xM - pose.xM, yM - pose.yM];
        return (
          ground.heightM(truth.pose.xM + x * cos - y * sin, truth.pose.yM + x * sin + y * cos) + zM - truth.zM
        );
      },
    };
  }
}
