import { sumToShape } from './shaping.ts';
import { constant, raw, type Shape, type Tensor } from './tensor.ts';

type Operand = Tensor | number;

function asTensor(operand: Operand): Tensor {
  return typeof operand === 'number' ? constant(operand) : operand;
}

function broadcast(left: Shape, right: Shape): Shape {
  const rank = Math.max(left.length, right.length);
  return Array.from({ length: rank }, (_, axis) => {
    const [a, b] = [left, right].map((shape) => shape[axis - rank + shape.length] ?? 1);
    if (a !== b && a !== 1 && b !== 1) {
      throw new RangeError(`Shapes [${left.join(', ')}] and [${right.join(', ')}] do not broadcast.`);
    }
    return a === 1 ? b : a;
  });
}

/** `rule` gives an operand's gradient at the result's shape. */
function binary(
  operator: string,
  rule: (gradient: Tensor, index: number, operands: Tensor[], result: Tensor) => Tensor,
): (left: Operand, right: Operand) => Tensor {
  return (left, right) => {
    const inputs = [asTensor(left), asTensor(right)];
    const result: Tensor = {
      operator,
      inputs,
      shape: broadcast(inputs[0].shape, inputs[1].shape),
      backward: (gradient, index) => sumToShape(rule(gradient, index, inputs, result), inputs[index].shape),
    };
    return result;
  };
}

function unary(
  operator: string,
  rule: (gradient: Tensor, x: Tensor, result: Tensor) => Tensor,
): (x: Tensor) => Tensor {
  return (x) => {
    const result: Tensor = {
      operator,
      inputs: [x],
      shape: x.shape,
      backward: (gradient) => rule(gradient, x, result),
    };
    return result;
  };
}

const ONNX_FLOAT = 1;

/** 1 where the comparison holds, and 0 elsewhere. */
export function compare(operator: 'Greater' | 'Equal', left: Operand, right: Operand): Tensor {
  const operands = [asTensor(left), asTensor(right)];
  const shape = broadcast(operands[0].shape, operands[1].shape);
  return toFloat(raw(operator, operands, shape));
}

export function toFloat(x: Tensor): Tensor {
  return raw('Cast', [x], x.shape, { to: ONNX_FLOAT });
}

/** On a tie the gradient goes to the left operand alone. */
function toWinner(gradient: Tensor, index: number, [left]: Tensor[], result: Tensor): Tensor {
  const leftWon = compare('Equal', left, result);
  return mul(gradient, index === 0 ? leftWon : sub(1, leftWon));
}

export const add = binary('Add', (gradient) => gradient);
export const sub = binary('Sub', (gradient, index): Tensor => (index === 0 ? gradient : mul(gradient, -1)));
export const mul = binary('Mul', (gradient, index, operands): Tensor => mul(gradient, operands[1 - index]));
export const div = binary('Div', (gradient, index, [, divisor], result): Tensor =>
  div(index === 0 ? gradient : mul(mul(gradient, result), -1), divisor),
);
export const min = binary('Min', toWinner);
export const max = binary('Max', toWinner);

export const exp = unary('Exp', (gradient, _, result) => mul(gradient, result));
export const log = unary('Log', (gradient, x) => div(gradient, x));
export const relu = unary('Relu', (gradient, _, result) => mul(gradient, compare('Greater', result, 0)));
export const tanh = unary('Tanh', (gradient, _, result) => mul(gradient, sub(1, square(result))));
export const sigmoid = unary('Sigmoid', (gradient, _, result) => mul(gradient, mul(result, sub(1, result))));
export const softplus = unary('Softplus', (gradient, x) => mul(gradient, sigmoid(x)));

/** The derivative is the output plus 1, at most 1: which is one pass of a hard sigmoid. */
export const elu = unary('Elu', (gradient, _, result) =>
  mul(gradient, raw('HardSigmoid', [result], result.shape, { alpha: { float: 1 }, beta: { float: 1 } })),
);

export function square(x: Tensor): Tensor {
  return mul(x, x);
}

export function clip(x: Tensor, low: number, high: number): Tensor {
  return min(max(x, low), high);
}

/** [rows, inner] × [inner, columns], plus a bias of [columns]. */
export function matmul(x: Tensor, weights: Tensor, bias?: Tensor): Tensor {
  if (x.shape.length !== 2 || x.shape[1] !== weights.shape[0]) {
    throw new RangeError(`Cannot multiply [${x.shape.join(', ')}] by [${weights.shape.join(', ')}].`);
  }
  return {
    operator: 'Gemm',
    inputs: bias ? [x, weights, bias] : [x, weights],
    shape: [x.shape[0], weights.shape[1]],
    backward(gradient, index) {
      if (index === 0) return raw('Gemm', [gradient, weights], x.shape, { transB: 1 });
      if (index === 1) return raw('Gemm', [x, gradient], weights.shape, { transA: 1 });
      return sumToShape(gradient, [weights.shape[1]]);
    },
  };
}

/** A fixed linear map of [rows, columns] to [rows, `width`]. */
export function mapColumns(x: Tensor, width: number, weightOf: (from: number, to: number) => number): Tensor {
  const weights = Array.from({ length: x.shape[1] * width }, (_, at) =>
    weightOf(Math.floor(at / width), at % width),
  );
  return matmul(x, constant(weights, [x.shape[1], width]));
}
