import type { Random } from '#app/random.ts';
import { add, elu, matmul, mul, sigmoid, sub, tanh } from './arithmetic.ts';
import { convolve, type ConvolutionOptions } from './convolution.ts';
import { concat, slice } from './shaping.ts';
import { parameter, type Parameter, type Shape, type Tensor } from './tensor.ts';

/** Owns its weights: applying it twice shares them. */
export type Layer = (x: Tensor) => Tensor;

/** One step of a recurrent layer. Its memory is [batch, `memorySize`], and starts as zeros. */
export interface Cell {
  memorySize: number;
  step(x: Tensor, memory: Tensor): { output: Tensor; memory: Tensor };
}

/** At a gain of 1, a layer's outputs start with the variance of its inputs. */
function randomWeights(name: string, shape: Shape, fanIn: number, random: Random, gain: number): Parameter {
  return parameter(`${name}.weights`, shape, () => (gain * random.normal()) / Math.sqrt(fanIn));
}

export function dense(name: string, from: number, to: number, random: Random, gain = 1): Layer {
  const weights = randomWeights(name, [from, to], from, random, gain);
  const bias = parameter(`${name}.bias`, [to]);
  return (x) => matmul(x, weights, bias);
}

/** Dense layers with ELU between them. `widths` runs from the input's to the output's. */
export function perceptron(name: string, widths: number[], random: Random, outputGain = 1): Layer {
  const last = widths.length - 2;
  const layers = widths
    .slice(1)
    .map((to, index) =>
      dense(`${name}.${index}`, widths[index], to, random, index === last ? outputGain : 1),
    );
  return (x) => layers.reduce((hidden, layer, index) => layer(index === 0 ? hidden : elu(hidden)), x);
}

export function convolution(
  name: string,
  from: number,
  to: number,
  random: Random,
  { kernel = 3, gain = 1, ...options }: ConvolutionOptions & { kernel?: number; gain?: number } = {},
): Layer {
  const weights = randomWeights(name, [to, from, kernel, kernel], from * kernel ** 2, random, gain);
  const bias = parameter(`${name}.bias`, [to]);
  return (x) => convolve(x, weights, bias, options);
}

function split(x: Tensor, count: number): Tensor[] {
  const width = x.shape[1] / count;
  return Array.from({ length: count }, (_, part) => slice(x, 1, part * width, (part + 1) * width));
}

export function gru(name: string, from: number, width: number, random: Random): Cell {
  const gates = dense(`${name}.gates`, from + width, 2 * width, random);
  const candidate = dense(`${name}.candidate`, from + width, width, random);
  return {
    memorySize: width,
    step(x, memory) {
      const [reset, update] = split(sigmoid(gates(concat([x, memory], 1))), 2);
      const fresh = tanh(candidate(concat([x, mul(reset, memory)], 1)));
      const output = add(memory, mul(update, sub(fresh, memory)));
      return { output, memory: output };
    },
  };
}

/** Its memory is the hidden state followed by the cell state. */
export function lstm(name: string, from: number, width: number, random: Random): Cell {
  const gates = dense(`${name}.gates`, from + width, 4 * width, random);
  return {
    memorySize: 2 * width,
    step(x, memory) {
      const [hidden, cell] = split(memory, 2);
      const [write, keep, read, fresh] = split(gates(concat([x, hidden], 1)), 4);
      // The offset makes an untrained cell remember more than it forgets.
      const nextCell = add(mul(sigmoid(add(keep, 1)), cell), mul(sigmoid(write), tanh(fresh)));
      const output = mul(sigmoid(read), tanh(nextCell));
      return { output, memory: concat([output, nextCell], 1) };
    },
  };
}
