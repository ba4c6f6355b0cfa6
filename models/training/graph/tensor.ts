/** Stands in a shape for the batch, whose size is known only when the graph runs. It is always the first axis. */
export const BATCH = -1;

export type Shape = readonly number[];

/** Whole numbers become ONNX integers. `{ float }` marks one that ONNX takes as a float. */
export type Attributes = Record<string, number | readonly number[] | { float: number }>;

/** A value in a computation: one ONNX operator applied to other tensors. Making one computes nothing. */
export interface Tensor {
  readonly operator: string;
  readonly inputs: readonly Tensor[];
  readonly attributes?: Attributes;
  readonly shape: Shape;
  /** Given the loss's gradient for this tensor, its gradient for the input at `index`. */
  readonly backward?: (gradient: Tensor, index: number) => Tensor;
}

export interface Input extends Tensor {
  readonly operator: 'input';
  readonly name: string;
}

/** Weights. Programs read `values` in place, so an optimiser's changes show in their next run. */
export interface Parameter extends Tensor {
  readonly operator: 'parameter';
  readonly name: string;
  readonly values: Float32Array;
}

export interface Constant extends Tensor {
  readonly operator: 'constant';
  readonly values: Float32Array | BigInt64Array;
}

export function sizeOf(shape: Shape): number {
  return shape.reduce((product, length) => product * length, 1);
}

export function input(name: string, shape: Shape): Input {
  return { operator: 'input', inputs: [], name, shape };
}

export function parameter(
  name: string,
  shape: Shape,
  valueAt: (index: number) => number = () => 0,
): Parameter {
  const values = Float32Array.from({ length: sizeOf(shape) }, (_, index) => valueAt(index));
  return { operator: 'parameter', inputs: [], name, shape, values };
}

export function constant(values: number | ArrayLike<number>, shape?: Shape): Constant {
  const isScalar = typeof values === 'number';
  return {
    operator: 'constant',
    inputs: [],
    shape: shape ?? (isScalar ? [] : [values.length]),
    values: Float32Array.from(isScalar ? [values] : values),
  };
}

/** Axes, sizes and the like, which ONNX takes as a tensor. */
export function integers(values: readonly number[]): Constant {
  return {
    operator: 'constant',
    inputs: [],
    shape: [values.length],
    values: BigInt64Array.from(values, BigInt),
  };
}

/** An operator with no gradient of its own, for use inside a backward pass. */
export function raw(operator: string, inputs: Tensor[], shape: Shape, attributes?: Attributes): Tensor {
  return { operator, inputs, shape, attributes };
}

export const isInput = (tensor: Tensor): tensor is Input => tensor.operator === 'input';
export const isParameter = (tensor: Tensor): tensor is Parameter => tensor.operator === 'parameter';
export const isConstant = (tensor: Tensor): tensor is Constant => tensor.operator === 'constant';

/** Every tensor that `outputs` depend on, each after its own inputs. */
export function inOrder(outputs: readonly Tensor[]): Tensor[] {
  const ordered = new Set<Tensor>();
  // A long unrolled sequence is deeper than the call stack.
  const pending = outputs.toReversed();
  while (pending.length > 0) {
    const tensor = pending[pending.length - 1];
    const missing = tensor.inputs.find((source) => !ordered.has(source));
    if (missing) pending.push(missing);
    else {
      ordered.add(tensor);
      pending.pop();
    }
  }
  return [...ordered];
}

export function parametersOf(...outputs: Tensor[]): Parameter[] {
  return inOrder(outputs).filter(isParameter);
}
