import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadController } from '#simulator/controller/controller.ts';
import { trainController } from './trainController.ts';

const JOB = { kind: 'perceptive', steps: 4096, seed: 3, gravityMps2: 9.81 } as const;

async function emptyFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'footfall-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

test('training leaves a controller that loads, resumes where it stopped, and keeps another job out', async () => {
  const folder = join(await emptyFolder(), 'new');
  const policy = () => readFile(join(folder, 'policy.onnx'));
  const progress = [];
  const train = (job) => trainController(job, folder, ({ steps }) => progress.push(steps));

  await train(JOB);
  const first = await policy();
  expect((await loadController(folder)).spec.frame.map(({ term }) => term)).toContain('foot_scan');

  await expect(train({ ...JOB, kind: 'blind' })).rejects.toThrow('holds the training of "perceptive');
  expect((await policy()).equals(first)).toBe(true);

  await writeFile(join(folder, 'card.json'), '{}');
  await train({ ...JOB, steps: 8192 });
  expect(await readdir(folder)).not.toContain('card.json');
  expect(progress).toEqual([4096, 8192]);
  expect((await policy()).equals(first)).toBe(false);
});

test("somebody's controller is never overwritten", async () => {
  const folder = await emptyFolder();
  await writeFile(join(folder, 'policy.onnx'), 'mine');
  await expect(trainController(JOB, folder, () => undefined)).rejects.toThrow('already holds a policy.onnx');
  expect(await readFile(join(folder, 'policy.onnx'), 'utf8')).toBe('mine');
});
