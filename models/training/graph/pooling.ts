import { add, compare, div, max, mul, sub, toFloat } from './arithmetic.ts';
import { allAxes, reducedShape, sum } from './shaping.ts';
import { raw, type Tensor } from './tensor.ts';

const LEAST_WEIGHT = 1e-6;
/** Below any activation, yet finite, so that a mask of 0 can still cancel it. */
const FAR_BELOW = -1e9;

/** The mean of every value. */
export function mean(x: Tensor): Tensor {
  return div(sum(x), toFloat(raw('Size', [x], [])));
}

/** Values that tie share the gradient. */
export function maxOver(x: Tensor, axes: readonly number[] = allAxes(x)): Tensor {
  const result: Tensor = {
    operator: 'ReduceMax',
    inputs: [x],
    attributes: { axes },
    shape: reducedShape(x, axes),
    backward(gradient) {
      const winners = compare('Equal', x, result);
      return mul(winners, div(gradient, sum(winners, axes)));
    },
  };
  return result;
}

/** The mean weighted by `mask`, which has the rank of `x` and its lengths on `axes`. 0 where the mask is empty. */
export function maskedMean(x: Tensor, mask: Tensor, axes: readonly number[]): Tensor {
  return div(sum(mul(x, mask), axes), max(sum(mask, axes), LEAST_WEIGHT));
}

/** The largest value where `mask` is 1 and not 0. 0 where the mask is empty. */
export function maskedMax(x: Tensor, mask: Tensor, axes: readonly number[]): Tensor {
  const masked = add(mul(x, mask), mul(sub(1, mask), FAR_BELOW));
  return mul(maxOver(masked, axes), maxOver(mask, axes));
}
