import type { Parameter } from './graph/tensor.ts';

export interface AdamWOptions {
  /** The share of each weight that is taken off for each unit of learning rate. */
  weightDecay?: number;
  /** Gradients whose joint length is greater are scaled down to this. */
  maxGradientNorm?: number;
}

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;
const EPSILON = 1e-8;

/** Adam with decoupled weight decay, from "Decoupled Weight Decay Regularization". */
export class AdamW {
  /** Everything that a checkpoint must hold, the weights included, by name. */
  readonly state: Record<string, Float32Array | Float64Array>;
  private readonly means: Float32Array[];
  private readonly squares: Float32Array[];
  private readonly steps = new Float64Array(1);

  constructor(
    readonly parameters: readonly Parameter[],
    private readonly options: AdamWOptions = {},
  ) {
    this.means = parameters.map(({ values }) => new Float32Array(values.length));
    this.squares = parameters.map(({ values }) => new Float32Array(values.length));
    this.state = { [`${parameters[0].name}:steps`]: this.steps };
    parameters.forEach(({ name, values }, index) => {
      this.state[name] = values;
      this.state[`${name}:mean`] = this.means[index];
      this.state[`${name}:square`] = this.squares[index];
    });
  }

  /** Moves the parameters in place. A gradient that is not finite throws, and changes nothing. */
  step(gradients: readonly Float32Array[], rate: number): void {
    const { weightDecay = 0, maxGradientNorm = Infinity } = this.options;
    const norm = Math.sqrt(gradients.reduce((total, gradient) => total + squaredLength(gradient), 0));
    if (!Number.isFinite(norm)) throw new RangeError('Training diverged: a gradient is not finite.');
    const scale = Math.min(1, maxGradientNorm / norm);
    const steps = ++this.steps[0];
    const stride = rate / (1 - MEAN_DECAY ** steps);
    const squareCorrection = 1 / (1 - SQUARE_DECAY ** steps);
    const kept = 1 - rate * weightDecay;

    this.parameters.forEach(({ values }, index) => {
      const gradient = gradients[index];
      const means = this.means[index];
      const squares = this.squares[index];
      for (let at = 0; at < values.length; at++) {
        const slope = gradient[at] * scale;
        const mean = (means[at] = MEAN_DECAY * means[at] + (1 - MEAN_DECAY) * slope);
        const square = (squares[at] = SQUARE_DECAY * squares[at] + (1 - SQUARE_DECAY) * slope * slope);
        values[at] = kept * values[at] - (stride * mean) / (Math.sqrt(square * squareCorrection) + EPSILON);
      }
    });
  }
}

function squaredLength(values: Float32Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at] * values[at];
  return total;
}
