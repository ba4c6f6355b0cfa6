import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { toRefusal } from '#app/refusal.ts';
import { hasShared, NO_SHARED, sharedPath } from '#app/testing/sharedFiles.ts';
import { createSimulation } from '../simulation.ts';
import { controllerFolder, loadController } from './controller.ts';

/** A copy of `blind`, with a change to its spec. */
async function copyOfBlind(change = (spec) => spec) {
  const folder = await mkdtemp(join(tmpdir(), 'footfall-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await cp(controllerFolder('blind'), folder, { recursive: true });
  const path = join(folder, 'spec.json');
  await writeFile(path, `\ufeff${JSON.stringify(change(JSON.parse(await readFile(path, 'utf8'))))}`);
  return folder;
}

async function expectRefusal(folder, words) {
  expect(await loadController(folder).catch(toRefusal)).toMatchObject({
    reason: 'invalid-controller',
    message: expect.stringContaining(words),
  });
}

test.for(['robot_lab', 'rough235', 'cts'])('the published %s walks unchanged', async (name, { skip }) => {
  skip(!hasShared, NO_SHARED);
  const simulation = await createSimulation(await loadController(sharedPath(`controllers/${name}`)));
  const [robot] = simulation.robots;
  robot.place({
    ground: { heightM: () => 0, sampleAtM: 0 },
    pose: { xM: 0, yM: 0, yawRad: Math.PI / 2 },
    seed: 1,
  });
  robot.command({ forwardMps: 0.8, leftMps: 0, yawRateRadps: 0 });
  await simulation.advance(4);
  expect(robot.state().pose.yM).toBeGreaterThan(2.5);
  expect(robot.state().nonFootContact).toBe(false);
  simulation.dispose();
});

test('a path to either of its files finds the controller', async () => {
  const folder = await copyOfBlind();
  expect((await loadController(join(folder, 'policy.onnx'))).spec).toEqual(
    (await loadController('blind')).spec,
  );
});

describe('a controller is refused by naming', () => {
  test.each([
    ['an unknown term', (spec) => ({ ...spec, frame: [{ term: 'sonar', size: 3 }] }), 'unknown term "sonar"'],
    [
      'a term of the wrong size',
      (spec) => ({ ...spec, frame: [{ term: 'command', size: 4 }] }),
      'command has 3 values, not 4',
    ],
    ['an input size that the frame does not give', (spec) => ({ ...spec, inputSize: 45 }), 'inputSize is 45'],
    [
      'a policy of the wrong shape',
      (spec) => ({ ...spec, history: 2, inputSize: 2 * spec.inputSize }),
      'the input "obs" of shape [n, 54], but [n, 108]',
    ],
    [
      'a joint named twice',
      (spec) => ({ ...spec, joints: spec.joints.with(0, 'RR_calf') }),
      'joints: each joint',
    ],
    ['a short list', (spec) => ({ ...spec, default: [0, 0.8, -1.5] }), 'default: '],
    ['a control period that does not fit', (spec) => ({ ...spec, decimation: 3 }), 'physicsDt × decimation'],
    ['a control period that is too long', (spec) => ({ ...spec, decimation: 20 }), 'physicsDt × decimation'],
  ])('%s', async (_, change, words) => expectRefusal(await copyOfBlind(change), words));

  test('a file that is not ONNX', async () => {
    const folder = await copyOfBlind();
    await writeFile(join(folder, 'policy.onnx'), 'a TorchScript archive');
    await expectRefusal(folder, 'policy.onnx is not an ONNX model');
  });

  test('the choices, for a name that is neither shipped nor a folder', () =>
    expectRefusal('blnd', 'A controller is blind, perceptive, or a folder'));
});
