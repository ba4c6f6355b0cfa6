import type { Tensor } from '../graph/tensor.ts';

export const RUNNING = 0;
/** The episode is over, and nothing more can be earned. */
export const FINISHED = 1;
/** The episode was cut short, so the value of what would have followed still counts. */
export const CUT_SHORT = 2;

/** Many episodes side by side. One that ends starts again at once, and shows its first observation. */
export interface Environment {
  readonly count: number;
  /** A row for each episode. The actor and the critic each slice from it what they may see. */
  readonly observations: Float32Array;
  /** Of the last step. */
  readonly rewards: Float32Array;
  readonly ends: Uint8Array;
  step(actions: Float32Array): Promise<void> | void;
}

/** A Gaussian policy and its critic. */
export interface Agent {
  observationSize: number;
  actionSize: number;
  /** 0 without recurrent layers. */
  memorySize: number;
  /** The logarithm of each action's standard deviation, as [1, actions]. */
  logSpread: Tensor;
  /** Builds one step: the actions' mean [batch, actions], the value [batch, 1], and the next memory if there is one. */
  step(observation: Tensor, memory: Tensor): { mean: Tensor; value: Tensor; memory?: Tensor };
}

export interface PpoSettings {
  /** Steps of every episode between updates. */
  horizon: number;
  /** Gradients reach back over this many steps of memory: a divisor of `horizon`, and 1 without memory. */
  sequenceLength: number;
  epochs: number;
  minibatches: number;
  discount: number;
  /** λ of generalised advantage estimation. */
  traceDecay: number;
  clipRange: number;
  entropyBonus: number;
  criticRate: number;
}
