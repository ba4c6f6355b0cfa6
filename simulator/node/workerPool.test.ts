import { expect, test } from 'vitest';
import { toRefusal } from '#app/refusal.ts';
import { runJobs } from './workerPool.ts';

const square = (jobs, options = {}) =>
  runJobs('../testing/square', import.meta.url, jobs, { threads: 2, ...options });

test("results come in the jobs' order, and each is reported", async () => {
  const reported = [];
  const onResult = (result, index) => (reported[index] = result);
  expect(await square([1, 2, 3, 4, 5], { onResult })).toEqual([1, 4, 9, 16, 25]);
  expect(reported).toEqual([1, 4, 9, 16, 25]);
  expect(await square([])).toEqual([]);
});

test('a refusal arrives as a refusal, and ends the other jobs', async () => {
  expect(await square(['hang', 'refuse']).catch(toRefusal)).toMatchObject({
    reason: 'off-map',
    waypoint: 'start',
  });
});

test('a thread that dies is an error, not a wait', async () => {
  await expect(square(['exit'])).rejects.toThrow('ended in the middle of a job');
});

test('a signal stops jobs that are running', async () => {
  const cancel = new AbortController();
  const options = { signal: cancel.signal, onResult: () => cancel.abort(new Error('cancelled')) };
  await expect(square(['hang', 1, 'hang'], options)).rejects.toThrow('cancelled');
});

test('stopping a thread that is inside onnxruntime leaves the process alive', async () => {
  const cancel = new AbortController();
  const onResult = () => setTimeout(() => cancel.abort(new Error('cancelled')), 100);
  const options = { threads: 1, signal: cancel.signal, onResult };
  await expect(runJobs('../testing/infer', import.meta.url, [1, Infinity], options)).rejects.toThrow(
    'cancelled',
  );
});
