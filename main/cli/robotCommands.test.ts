import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test } from 'vitest';
import { distanceM } from '#app/geometry/frames.ts';
import { linkWithClients } from '#robot-link/testing/clients.ts';
import { eventually, needLibddsc, testDomain } from '#robot-link/testing/cyclone.ts';
import { emulatorOnFlat } from '#simulator/emulator/testing/rig.ts';
import { footfall } from './testing/footfall.ts';

/** Starts a script as one process, so that a signal reaches it. */
function start(script, ...args) {
  const child = spawn(process.execPath, ['--import', 'tsx', join(import.meta.dirname, script), ...args]);
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

async function serve(...args) {
  const child = start('footfall.ts', ...args, '--port', '0', '--json');
  const [line] = await once(createInterface(child.stdout), 'line');
  return { child, ...JSON.parse(line) };
}

/** Lets the robot reach its stride, does the deed, and gives how far it went in the next 4 s of its own time. */
async function travelAfter(emulator, deed) {
  let from = emulator.truth();
  await eventually(() => {
    const now = emulator.truth();
    if (now.velocity.forwardMps < 0.3) from = now;
    return distanceM(from.pose, now.pose) > 0.3;
  });
  from = emulator.truth();
  deed();
  await eventually(() => emulator.truth().timeS > from.timeS + 4);
  return distanceM(from.pose, emulator.truth().pose);
}

describe('in real time, the robot halts within 1 m', () => {
  test('when the link is killed', async () => {
    const { emulator } = await emulatorOnFlat({ motion: 'ready' });
    const link = start('testing/walkOn.ts', emulator.url);
    expect(await travelAfter(emulator, () => link.kill('SIGKILL'))).toBeLessThan(1);
  });

  test('when the link freezes behind the bridge, and when the bridge is killed', async (context) => {
    needLibddsc(context);
    const ddsDomain = testDomain(4);
    const { emulator, requests } = await emulatorOnFlat({ motion: 'ready', ddsDomain });
    const bridge = await serve('bridge', '--domain', String(ddsDomain));
    const link = start('testing/walkOn.ts', bridge.url);
    expect(await travelAfter(emulator, () => link.kill('SIGSTOP'))).toBeLessThan(1);
    expect(requests().at(-1).id).toBe(1003);
    link.kill('SIGCONT');
    expect(await travelAfter(emulator, () => bridge.child.kill('SIGKILL'))).toBeLessThan(1);
  });
});

test('emulate says where it listens, takes its options, and ends cleanly', async () => {
  const { child, url } = await serve(
    'emulate',
    'sample:crater-field',
    '--firmware',
    'ai',
    '--battery',
    '40',
    '--fault',
    'remote',
  );
  const { operator, seen } = linkWithClients();
  await eventually(async () => (await operator.connect({ url })).status === 'ok');
  await eventually(() => seen.telemetry.isRemoteTouched && seen.telemetry.motion === 'locked');
  expect(seen.telemetry.battery.percent).toBe(40);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test.each([
  [['emulate', 'sample:crater-field', '--start', '-500,0'], 'off-map'],
  [['bridge', '--library', 'no-such-library.so'], 'missing-library'],
])('%j is refused as %s', (args, reason) => {
  expect(footfall([...args, '--json'])).toMatchObject({ status: 1, json: { status: 'refused', reason } });
});
