import { add } from './arithmetic.ts';
import { constant, inOrder, sizeOf, type Tensor } from './tensor.ts';

/** The backward pass, as more tensors: the gradient of a one-valued `loss` for each of `targets`. */
export function gradients(loss: Tensor, targets: readonly Tensor[]): Tensor[] {
  if (sizeOf(loss.shape) !== 1) throw new RangeError(`A loss has one value, not [${loss.shape.join(', ')}].`);
  const ordered = inOrder([loss]);
  const moved = new Set(targets);
  for (const tensor of ordered) {
    if (tensor.backward && tensor.inputs.some((source) => moved.has(source))) moved.add(tensor);
  }

  const gradientOf = new Map<Tensor, Tensor>([[loss, constant([1], loss.shape)]]);
  for (const tensor of ordered.toReversed()) {
    const gradient = gradientOf.get(tensor);
    for (const [index, source] of tensor.inputs.entries()) {
      if (!gradient || !tensor.backward || !moved.has(source)) continue;
      const part = tensor.backward(gradient, index);
      const earlier = gradientOf.get(source);
      gradientOf.set(source, earlier ? add(earlier, part) : part);
    }
  }
  return targets.map((target, index) => {
    const gradient = gradientOf.get(target);
    if (!gradient) throw new RangeError(`The loss does not depend on target ${index}.`);
    return gradient;
  });
}
