import { integers, raw, type Shape, type Tensor } from './tensor.ts';

export function reshape(x: Tensor, shape: Shape): Tensor {
  return {
    operator: 'Reshape',
    inputs: [x, integers(shape)],
    shape,
    backward: (gradient) => reshape(gradient, x.shape),
  };
}

/** The part of one axis from `start` up to `end`. */
export function slice(x: Tensor, axis: number, start: number, end: number): Tensor {
  return {
    operator: 'Slice',
    inputs: [x, integers([start]), integers([end]), integers([axis])],
    shape: x.shape.with(axis, end - start),
    backward(gradient) {
      const none = x.shape.map(() => 0);
      const pads = [...none.with(axis, start), ...none.with(axis, x.shape[axis] - end)];
      return raw('Pad', [gradient, integers(pads)], x.shape);
    },
  };
}

/** Joins tensors along any axis but the batch. */
export function concat(parts: Tensor[], axis: number): Tensor {
  const startOf = (index: number): number =>
    parts.slice(0, index).reduce((sum, { shape }) => sum + shape[axis], 0);
  return {
    operator: 'Concat',
    inputs: parts,
    attributes: { axis },
    shape: parts[0].shape.with(axis, startOf(parts.length)),
    backward: (gradient, index) => slice(gradient, axis, startOf(index), startOf(index + 1)),
  };
}

export function allAxes(x: Tensor): number[] {
  return x.shape.map((_, axis) => axis);
}

/** A reduction keeps its axes, with length 1, so that its result broadcasts against its input. */
export function reducedShape({ shape }: Tensor, axes: readonly number[]): Shape {
  return shape.map((length, axis) => (axes.includes(axis) ? 1 : length));
}

export function sum(x: Tensor, axes: readonly number[] = allAxes(x)): Tensor {
  return {
    operator: 'ReduceSum',
    inputs: [x, integers(axes)],
    shape: reducedShape(x, axes),
    backward: (gradient) => raw('Expand', [gradient, raw('Shape', [x], [x.shape.length])], x.shape),
  };
}

/** Undoes a broadcast. */
export function sumToShape(x: Tensor, shape: Shape): Tensor {
  const extra = x.shape.length - shape.length;
  const axes = allAxes(x).filter((axis) => x.shape[axis] !== (shape[axis - extra] ?? 1));
  const summed = axes.length > 0 ? sum(x, axes) : x;
  return extra > 0 ? reshape(summed, shape) : summed;
}
