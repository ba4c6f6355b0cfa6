import type { Views } from './go2Physics.ts';

/** The trunk's attitude and velocity, worked out once for each control step. */
export class TrunkMotion {
  /** The unit vector of gravity in the trunk's frame: (0, 0, -1) when level. */
  readonly down = new Float64Array(3);
  /** In the trunk's frame. */
  readonly velocityMps = new Float64Array(3);
  cosYaw = 1;
  sinYaw = 0;

  update({ trunk, twist }: Views): void {
    const w = trunk[3];
    const x = trunk[4];
    const y = trunk[5];
    const z = trunk[6];
    const noseEast = 1 - 2 * (y * y + z * z);
    const noseNorth = 2 * (x * y + w * z);
    this.setAxis(0, noseEast, noseNorth, 2 * (x * z - w * y), twist);
    this.setAxis(1, 2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x), twist);
    this.setAxis(2, 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y), twist);
    const level = Math.sqrt(noseEast * noseEast + noseNorth * noseNorth);
    this.cosYaw = noseEast / level;
    this.sinYaw = noseNorth / level;
  }

  get yawRad(): number {
    return Math.atan2(this.sinYaw, this.cosYaw);
  }

  get pitchRad(): number {
    return Math.atan2(this.down[0], Math.hypot(this.down[1], this.down[2]));
  }

  get rollRad(): number {
    return Math.atan2(-this.down[1], -this.down[2]);
  }

  private setAxis(axis: number, east: number, north: number, up: number, twist: Float64Array): void {
    this.down[axis] = -up;
    this.velocityMps[axis] = east * twist[0] + north * twist[1] + up * twist[2];
  }
}
