import type { Random } from '#app/random.ts';
import { frameSize, type FrameTerm } from './spec.ts';
import { TERMS, type Senses, type Term } from './terms.ts';

/** Reads one frame of observations: each term in turn, with its sensor's noise and then its scale. */
export class FrameReader {
  readonly size: number;
  private readonly terms: Term[];
  private readonly scales: Float32Array;
  private readonly noise: Float32Array;

  constructor(frame: readonly FrameTerm[]) {
    this.size = frameSize(frame);
    this.terms = frame.map(({ term }) => TERMS[term]);
    this.scales = Float32Array.from(
      frame.flatMap(({ size, scale }) => (Array.isArray(scale) ? scale : Array<number>(size).fill(scale))),
    );
    this.noise = Float32Array.from(this.terms.flatMap(({ size, noise }) => Array<number>(size).fill(noise)));
  }

  /** `noiseGain` multiplies every sensor's usual error. */
  read(senses: Senses, random: Random, noiseGain: number, out: Float32Array, at: number): void {
    let next = at;
    for (const term of this.terms) {
      term.read(senses, out, next);
      next += term.size;
    }
    const { scales, noise } = this;
    for (let index = 0; index < scales.length; index++) {
      const error = noiseGain * noise[index];
      if (error > 0) out[at + index] += random.uniform(-error, error);
      out[at + index] *= scales[index];
    }
  }
}
