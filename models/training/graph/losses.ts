import { mul, softplus, sub } from './arithmetic.ts';
import type { Tensor } from './tensor.ts';

/** Binary cross-entropy from logits, for each value. `chance` is a label, or a teacher's probability. */
export function crossEntropy(logit: Tensor, chance: Tensor): Tensor {
  return sub(softplus(logit), mul(logit, chance));
}
