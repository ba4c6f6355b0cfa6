import { toRad } from '#app/geometry/angles.ts';
import type { Pose } from '#app/geometry/frames.ts';
import type { Random } from '#app/random.ts';
import { pointFrom } from './transform.ts';

const PARTICLES = 300;
/** Standard deviations of odometry's steady errors: along and across its way as shares of it, and in heading. */
const BIAS = { share: 0.015, yawRadps: toRad(0.8) / 60 };
/** The steady errors are new ones after about this far: the ground has changed. */
const BIAS_MEMORY_M = 40;
/** Standard deviations of its random errors, after one metre or one radian. */
const NOISE = { positionM: 0.012, yawRad: toRad(0.1), turnRad: toRad(0.2) };
/** Evidence is taken in parts, each leaving this share of the particles in play. */
const LEAST_EFFECTIVE_SHARE = 0.3;
const MOST_PARTS = 6;
/** After resampling, this share of a particle's deviation is drawn anew, so that copies part. */
const JITTER = 0.4;

/** One guess at the pose, and at how the odometry errs. The yaw is never wrapped, so that it can be averaged. */
interface Particle extends Pose {
  alongShare: number;
  acrossShare: number;
  yawBiasRadps: number;
}

const FIELDS = ['xM', 'yM', 'yawRad', 'alongShare', 'acrossShare', 'yawBiasRadps'] as const;

/** Standard deviations. */
export interface Spread {
  positionM: number;
  yawRad: number;
}

function effectiveShare(weights: number[]): number {
  return 1 / weights.reduce((sum, weight) => sum + weight * weight, 0) / weights.length;
}

/** What is believed of the robot's pose: a particle filter, since ground often fits in more than one place. */
export class PoseCloud {
  private particles: Particle[];
  private weights = new Array<number>(PARTICLES).fill(1 / PARTICLES);

  constructor(
    centre: Pose,
    spread: Spread,
    private readonly random: Random,
  ) {
    const { positionM, yawRad } = spread;
    const deviations = [positionM, positionM, yawRad, BIAS.share, BIAS.share, BIAS.yawRadps];
    // In mirrored pairs, so that the mean is the very pose that was given.
    this.particles = Array.from({ length: PARTICLES / 2 }).flatMap(() => {
      const draws = deviations.map((deviation) => deviation * random.normal());
      return [1, -1].map((sign) => {
        const particle = { ...centre, alongShare: 0, acrossShare: 0, yawBiasRadps: 0 };
        FIELDS.forEach((field, index) => (particle[field] += sign * draws[index]));
        return particle;
      });
    });
  }

  mean(): Pose {
    const { xM, yM, yawRad } = this.meanParticle();
    return { xM, yM, yawRad };
  }

  /** The position's is along the direction that is least sure. */
  spread(): Spread {
    const mean = this.mean();
    let [xx, xy, yy, yaws] = [0, 0, 0, 0];
    this.particles.forEach(({ xM, yM, yawRad }, index) => {
      const weight = this.weights[index];
      xx += weight * (xM - mean.xM) ** 2;
      xy += weight * (xM - mean.xM) * (yM - mean.yM);
      yy += weight * (yM - mean.yM) ** 2;
      yaws += weight * (yawRad - mean.yawRad) ** 2;
    });
    return { positionM: Math.sqrt((xx + yy) / 2 + Math.hypot((xx - yy) / 2, xy)), yawRad: Math.sqrt(yaws) };
  }

  /** Follows a step that odometry reports, given in the body frame where it began. */
  move(step: Pose, elapsedS: number): void {
    const { random } = this;
    const lengthM = Math.hypot(step.xM, step.yM);
    const noiseM = NOISE.positionM * Math.sqrt(lengthM);
    const noiseRad = Math.sqrt(NOISE.yawRad ** 2 * lengthM + NOISE.turnRad ** 2 * Math.abs(step.yawRad));
    const kept = Math.exp(-lengthM / BIAS_MEMORY_M);
    const renewed = BIAS.share * Math.sqrt(1 - kept * kept);
    for (const particle of this.particles) {
      const { alongShare, acrossShare } = particle;
      const { xM, yM } = pointFrom(particle, {
        xM: (1 + alongShare) * step.xM - acrossShare * step.yM + noiseM * random.normal(),
        yM: (1 + alongShare) * step.yM + acrossShare * step.xM + noiseM * random.normal(),
      });
      particle.xM = xM;
      particle.yM = yM;
      particle.yawRad += step.yawRad + particle.yawBiasRadps * elapsedS + noiseRad * random.normal();
      particle.alongShare = kept * alongShare + renewed * random.normal();
      particle.acrossShare = kept * acrossShare + renewed * random.normal();
    }
  }

  /** Weighs each pose by its misfit to the power of minus `strength`. Only ratios of misfits matter. */
  weigh(misfitAt: (pose: Pose) => number, strength: number): void {
    for (let part = 0, left = strength; part < MOST_PARTS && left > 0; part++) {
      const misfits = this.particles.map(misfitAt);
      let taken = left;
      while (effectiveShare(this.reweighted(misfits, taken)) < LEAST_EFFECTIVE_SHARE) taken /= 2;
      this.weights = this.reweighted(misfits, taken);
      left -= taken;
      if (left > 0 || effectiveShare(this.weights) < 2 * LEAST_EFFECTIVE_SHARE) this.resample();
    }
  }

  private reweighted(misfits: number[], strength: number): number[] {
    const weights = this.weights.map((weight, index) => weight * misfits[index] ** -strength);
    const total = weights.reduce((sum, weight) => sum + weight);
    return weights.map((weight) => weight / total);
  }

  private meanParticle(): Particle {
    const mean = { xM: 0, yM: 0, yawRad: 0, alongShare: 0, acrossShare: 0, yawBiasRadps: 0 };
    this.particles.forEach((particle, index) => {
      for (const field of FIELDS) mean[field] += this.weights[index] * particle[field];
    });
    return mean;
  }

  /** The jitter is the difference of two other particles, so the cloud keeps its mean, size and correlations. */
  private resample(): void {
    const { particles, weights, random } = this;
    const mean = this.meanParticle();
    const drawn: Particle[] = [];
    let due = random.uniform();
    particles.forEach((particle, index) => {
      for (due += PARTICLES * weights[index]; due >= 1; due--) drawn.push(particle);
    });
    const shrink = Math.sqrt(1 - JITTER ** 2);
    this.particles = drawn.map((particle) => {
      const [one, other] = [drawn[random.index(drawn.length)], drawn[random.index(drawn.length)]];
      const moved = { ...mean };
      for (const field of FIELDS) {
        moved[field] +=
          shrink * (particle[field] - mean[field]) + JITTER * Math.SQRT1_2 * (one[field] - other[field]);
      }
      return moved;
    });
    this.weights = drawn.map(() => 1 / drawn.length);
  }
}
