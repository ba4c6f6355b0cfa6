import { slice, reshape, sum } from './shaping.ts';
import { raw, type Tensor } from './tensor.ts';

export interface ConvolutionOptions {
  /** One for both axes, or one for rows and one for columns. */
  stride?: number | [number, number];
  dilation?: number;
  /** Zeros on every side. By default, as many as keep the size at a stride of 1. */
  padding?: number;
}

const IMAGE_AXES = [2, 3];

function swapFirstAxes(x: Tensor): Tensor {
  const [first, second, ...image] = x.shape;
  return raw('Transpose', [x], [second, first, ...image], { perm: [1, 0, 2, 3] });
}

/** `x` is [batch, in, rows, columns], `weights` [out, in, k, k] and `bias` [out]. */
export function convolve(x: Tensor, weights: Tensor, bias: Tensor, options: ConvolutionOptions = {}): Tensor {
  const [outChannels, inChannels, kernel] = weights.shape;
  if (x.shape.length !== 4 || x.shape[1] !== inChannels) {
    throw new RangeError(`Cannot convolve [${x.shape.join(', ')}] with [${weights.shape.join(', ')}].`);
  }
  const { stride = 1, dilation = 1, padding = Math.floor((dilation * (kernel - 1)) / 2) } = options;
  const pads = [padding, padding, padding, padding];
  const strides = typeof stride === 'number' ? [stride, stride] : stride;
  const dilations = [dilation, dilation];
  const travels = IMAGE_AXES.map((axis) => x.shape[axis] + 2 * padding - dilation * (kernel - 1) - 1);

  function inputGradient(gradient: Tensor): Tensor {
    const unreached = travels.map((travel, axis) => travel % strides[axis]);
    return raw('ConvTranspose', [gradient, weights], x.shape, {
      pads,
      strides,
      dilations,
      output_padding: unreached,
    });
  }

  /** The input convolved with the gradient, where batch and channels change places, as do stride and dilation. */
  function weightGradient(gradient: Tensor): Tensor {
    const reach = travels.map((travel, axis) => kernel + Math.floor((travel % strides[axis]) / dilation));
    const swapped = raw(
      'Conv',
      [swapFirstAxes(x), swapFirstAxes(gradient)],
      [inChannels, outChannels, ...reach],
      {
        pads,
        strides: dilations,
        dilations: strides,
      },
    );
    return IMAGE_AXES.reduce((part, axis) => slice(part, axis, 0, kernel), swapFirstAxes(swapped));
  }

  return {
    operator: 'Conv',
    inputs: [x, weights, bias],
    attributes: { pads, strides, dilations },
    shape: [
      x.shape[0],
      outChannels,
      ...travels.map((travel, axis) => Math.floor(travel / strides[axis]) + 1),
    ],
    backward(gradient, index) {
      if (index === 0) return inputGradient(gradient);
      if (index === 1) return weightGradient(gradient);
      return reshape(sum(gradient, [0, ...IMAGE_AXES]), bias.shape);
    },
  };
}
