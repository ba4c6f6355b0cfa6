import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '#planner-worker/testing/writeTiff.ts';
import { fit } from './fit.ts';
import { parameter } from './graph/tensor.ts';

/** Finds the mean of noisy draws around 3. */
async function findMean(checkpointPath, { failAt = Infinity, wanted = undefined } = {}) {
  const guess = parameter('guess', [1]);
  let calls = 0;
  const fitting = {
    parameters: [guess],
    steps: 400,
    rate: 0.05,
    weightDecay: 0,
    async gradientsOf(random) {
      if (++calls === failAt) throw new Error('power cut');
      const miss = guess.values[0] - 3 - 0.1 * random.normal();
      return { gradients: [Float32Array.of(miss)], loss: miss ** 2 };
    },
    validationLoss: wanted && (async () => Math.abs(guess.values[0] - wanted)),
  };
  await fit(fitting, { checkpointPath, seed: 1, onProgress: () => undefined });
  return { value: guess.values[0], calls };
}

test('an interrupted fit resumes, and ends exactly as an unbroken one', async () => {
  const [whole, broken] = ['whole', 'broken'].map((name) => join(scratchFolder(), name));
  const { value } = await findMean(whole);
  expect(value).toBeCloseTo(3, 1);
  await expect(findMean(broken, { failAt: 211 })).rejects.toThrow('power cut');
  expect(await findMean(broken)).toEqual({ value, calls: 200 });
});

test('the weights that validated best are kept', async () => {
  const { value } = await findMean(join(scratchFolder(), 'fit'), { wanted: 1.5 });
  expect(Math.abs(value - 1.5)).toBeLessThan(0.5);
});
