import type { Velocity } from '#app/robot/robot.ts';

export const STRIDE_HZ = 2.2;
/** The feet keep stepping this long after the command falls to zero, to shed the speed. */
const RUN_ON_S = 0.4;

/** The beat of a trot. It stops on a zero command, at a moment when all four feet are down. */
export class GaitClock {
  /** Both zero while the clock is stopped. The front left and rear right legs swing while the sine is positive. */
  sine = 0;
  cosine = 0;
  private halfStrides = 0;
  private idleS = Infinity;

  get isRunning(): boolean {
    return this.sine !== 0 || this.cosine !== 0;
  }

  tick({ forwardMps, leftMps, yawRateRadps }: Velocity, periodS: number): void {
    const isIdle = forwardMps === 0 && leftMps === 0 && yawRateRadps === 0;
    this.idleS = isIdle ? this.idleS + periodS : 0;
    if (isIdle && !this.isRunning) return;

    const next = this.halfStrides + 2 * STRIDE_HZ * periodS;
    const stops = this.idleS > RUN_ON_S && Math.floor(next) > Math.floor(this.halfStrides);
    this.halfStrides = (stops ? Math.floor(next) : next) % 2;
    this.sine = stops ? 0 : Math.sin(Math.PI * this.halfStrides);
    this.cosine = stops ? 0 : Math.cos(Math.PI * this.halfStrides);
  }
}
