import { describe, expect, test } from 'vitest';
import { createRandom } from '#app/random.ts';
import * as ops from './arithmetic.ts';
import { convolve } from './convolution.ts';
import { gradients } from './gradients.ts';
import { convolution, gru, lstm, perceptron } from './layers.ts';
import { maskedMax, maskedMean, maxOver, mean } from './pooling.ts';
import { compile, compileGradients } from './program.ts';
import { concat, reshape, slice, sum } from './shaping.ts';
import { BATCH, constant, input, parameter, parametersOf, sizeOf } from './tensor.ts';

const ROWS = 3;
const NUDGE = 0.004;
const random = createRandom(1);
let names = 0;

/** Values lie at least 0.03 from zero and, within a tensor, from each other, so that no nudge crosses a kink. */
function weights(shape, offset = 0) {
  const values = Array.from({ length: sizeOf(shape) }, (_, index) => [random.uniform(), index])
    .sort((a, b) => a[0] - b[0])
    .map(([, index]) => (index % 2 ? -1 : 1) * (0.07 + 0.03 * (index % 64)) + offset);
  return parameter(`w${names++}`, shape, (index) => values[index]);
}

/** As `weights`, but with a batch whose size the graph does not know. */
function batched(shape, offset = 0) {
  const ones = input(`ones${names++}`, [BATCH, ...shape.map(() => 1)]);
  feeds[ones.name] = Float32Array.of(1, 0.6, 1.3);
  return ops.mul(ones, weights(shape, offset));
}
const feeds = {};

async function expectTrueGradients(output) {
  const mix = constant(
    Array.from({ length: sizeOf(output.shape.slice(1)) }, () => random.uniform(0.5, 1.5)),
    output.shape.slice(1),
  );
  const mixed = ops.mul(output, mix);
  const parameters = parametersOf(output);
  const backward = await compileGradients(sum(mixed), parameters, {});
  const forward = await compile({ mixed });
  const total = async () => (await forward.run(feeds)).mixed.reduce((a, b) => a + b, 0);

  const { gradients: exact } = await backward.run(feeds);
  expect(exact.some((gradient) => gradient.some((slope) => Math.abs(slope) > 0.01))).toBe(true);
  for (const [index, { name, values }] of parameters.entries()) {
    for (const [at, value] of values.entries()) {
      values[at] = value + NUDGE;
      const above = await total();
      values[at] = value - NUDGE;
      const numeric = (above - (await total())) / (2 * NUDGE);
      values[at] = value;
      expect(Math.abs(exact[index][at] - numeric), `${name}[${at}]`).toBeLessThan(
        0.005 * (1 + Math.abs(numeric)),
      );
    }
  }
}

async function valueOf(tensor) {
  return [...(await (await compile({ tensor })).run(feeds)).tensor];
}

function unroll(cell) {
  let memory = batched([cell.memorySize]);
  const outputs = [0, 1, 2].map(() => {
    const step = cell.step(batched([2]), memory);
    memory = step.memory;
    return step.output;
  });
  return concat(outputs, 1);
}

const MASK = constant([1, 0, 1, 1, 0, 0], [1, 1, 2, 3]);

describe('gradients match finite differences', () => {
  test.each(['add', 'sub', 'mul', 'div'])('%s, broadcast both ways', (name) =>
    expectTrueGradients(ops[name](batched([2, 1]), weights([4], 2))),
  );

  test.each(['min', 'max'])('%s', (name) =>
    expectTrueGradients(ops[name](weights([2, 4]), weights([4], 0.015))),
  );

  test.each(['exp', 'relu', 'elu', 'tanh', 'sigmoid', 'softplus', 'square'])('%s', (name) =>
    expectTrueGradients(ops[name](batched([6]))),
  );

  test.each(
    Object.entries({
      log: () => ops.log(batched([6], 1)),
      clip: () => ops.clip(weights([2, 4]), -0.175, 0.175),
      matmul: () => ops.matmul(batched([4]), weights([4, 3]), weights([3])),
      mapColumns: () => ops.mapColumns(batched([3]), 2, (from, to) => from - to),
      reshape: () => reshape(batched([2, 3]), [BATCH, 3, 2]),
      slice: () => slice(batched([2, 5]), 2, 1, 3),
      concat: () => concat([batched([2]), batched([3]), batched([1])], 1),
      sum: () => sum(batched([2, 3]), [0, 2]),
      mean: () => mean(ops.square(batched([4]))),
      maxOver: () => maxOver(batched([2, 3]), [2]),
      maskedMean: () => maskedMean(batched([2, 2, 3]), MASK, [2, 3]),
      maskedMax: () => maskedMax(batched([2, 2, 3]), MASK, [2, 3]),
      perceptron: () => perceptron('mlp', [3, 4, 2], random)(batched([3])),
      'a convolution layer': () => convolution('conv', 2, 3, random)(batched([2, 4, 3])),
      'a GRU over three steps': () => unroll(gru('gru', 2, 3, random)),
      'an LSTM over three steps': () => unroll(lstm('lstm', 2, 3, random)),
    }),
  )('%s', (_, build) => expectTrueGradients(build()));

  test.each([
    { kernel: 3, stride: 2 },
    { kernel: 3, stride: [2, 1] as [number, number] },
    { kernel: 3, stride: 3, padding: 0 },
    { kernel: 3, dilation: 2 },
    { kernel: 3, dilation: 4 },
    { kernel: 3, stride: 2, dilation: 2 },
    { kernel: 3, stride: 3, dilation: 2 },
    { kernel: 2, stride: 2 },
    { kernel: 1, stride: 2 },
  ])('a convolution with %o', ({ kernel, ...options }) =>
    expectTrueGradients(convolve(batched([2, 8, 7]), weights([3, 2, kernel, kernel]), weights([3]), options)),
  );
});

describe('values', () => {
  const image = constant([-5, 9, -1, -3, 7, 8], [1, 1, 2, 3]);

  test('masked pooling sees only what the mask keeps', async () => {
    expect(await valueOf(maskedMean(image, MASK, [2, 3]))).toEqual([-3]);
    expect(await valueOf(maskedMax(image, MASK, [2, 3]))).toEqual([-1]);
  });

  test('an empty mask pools to zero', async () => {
    const empty = ops.mul(MASK, 0);
    expect((await valueOf(maskedMean(image, empty, [2, 3]))).map(Math.abs)).toEqual([0]);
    expect((await valueOf(maskedMax(image, empty, [2, 3]))).map(Math.abs)).toEqual([0]);
  });

  test('a dilated convolution skips cells', async () => {
    const row = constant([1, 2, 4, 8, 16], [1, 1, 1, 5]);
    const box = constant(Array(9).fill(1), [1, 1, 3, 3]);
    expect(await valueOf(convolve(row, box, constant([0]), { dilation: 2, stride: 2 }))).toEqual([5, 21, 20]);
  });

  test('the batch takes the size of what is fed', async () => {
    expect(await valueOf(batched([2]))).toHaveLength(ROWS * 2);
  });
});

test('mistakes in a graph are caught as it is built', () => {
  expect(() => ops.add(weights([2, 3]), weights([2]))).toThrow('do not broadcast');
  expect(() => ops.matmul(weights([2, 3]), weights([2, 3]))).toThrow('Cannot multiply');
  expect(() => gradients(weights([2]), [])).toThrow('one value');
  expect(() => gradients(sum(weights([2])), [weights([2])])).toThrow('does not depend');
});
