import { expect, test } from 'vitest';
import { AdamW } from './adamW.ts';
import { parameter } from './graph/tensor.ts';

test('the first step moves each weight by the rate, whatever the size of its gradient', () => {
  const weights = parameter('w', [2]);
  new AdamW([weights]).step([Float32Array.of(1000, -0.001)], 0.1);
  expect([...weights.values]).toEqual([expect.closeTo(-0.1, 5), expect.closeTo(0.1, 5)]);
});

test('decay shrinks a weight apart from its gradient', () => {
  const weights = parameter('w', [1], () => 2);
  new AdamW([weights], { weightDecay: 0.5 }).step([Float32Array.of(0)], 0.1);
  expect(weights.values[0]).toBeCloseTo(1.9, 6);
});

test('it finds the bottom of a badly scaled bowl', () => {
  const weights = parameter('w', [2]);
  const optimiser = new AdamW([weights], { maxGradientNorm: 10 });
  for (let step = 0; step < 1000; step++) {
    optimiser.step([Float32Array.of(100 * (weights.values[0] - 1), 0.01 * (weights.values[1] + 2))], 0.02);
  }
  expect([...weights.values]).toEqual([expect.closeTo(1, 1), expect.closeTo(-2, 1)]);
});

test('a gradient that is not finite leaves the weights whole', () => {
  const weights = parameter('w', [2], () => 1);
  expect(() => new AdamW([weights]).step([Float32Array.of(1, NaN)], 0.1)).toThrow('diverged');
  expect([...weights.values]).toEqual([1, 1]);
});
