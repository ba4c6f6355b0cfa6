import { fork } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { loadTerrain } from '#planner-worker/dem/loadTerrain.ts';
import { startEmulator } from '#simulator/emulator/startEmulator.ts';
import { controller, LEVEL, writeYard } from '../drive/testing/yard.ts';
import { startServer } from './startServer.ts';
import { connectPage } from './testing/connectPage.ts';

// Watched, not replaced: the tests need the processes in order to kill them.
vi.mock('node:child_process', { spy: true });

const PATIENTLY = { timeout: 60_000 };
const STOP_MOVE = 1003;
let server;

beforeAll(async () => {
  server = await startServer(0, null);
});
afterAll(() => server.close());

function newest(program) {
  const { calls, results } = vi.mocked(fork).mock;
  return results[calls.findLastIndex(([path]) => String(path).includes(program))].value;
}

async function openTab() {
  const page = await connectPage(server.url);
  onTestFinished(() => page.socket.close());
  await page.host.startPlanner();
  return page;
}

// In real time, a machine that is busy enough makes the link stop the robot first, as it should.
it('stops the robot when its planner dies, and when its tab goes', { retry: 2 }, async () => {
  const requests: number[] = [];
  const emulator = await startEmulator({
    terrain: await loadTerrain({ kind: 'file', path: writeYard(LEVEL) }),
    start: { xM: 2, yM: 4, yawRad: 0 },
    controller,
    onMessage: (_topic, message) => requests.push(Number(message.header?.identity?.api_id)),
  });
  onTestFinished(() => emulator.close());
  const { robot, socket } = await openTab();
  const arm = (driver) => expect.poll(async () => (await robot.arm(driver)).status, PATIENTLY).toBe('ok');
  await robot.connect({ url: emulator.url });
  await robot.posture('stand');

  // No command is due yet, so only the host can tell the link of this.
  await arm('mission');
  newest('driverChild').kill('SIGKILL');
  await expect.poll(async () => (await robot.status()).value.stop?.cause, PATIENTLY).toBe('planner-silent');

  await arm('teleop');
  await expect.poll(() => requests.at(-1), PATIENTLY).not.toBe(STOP_MOVE);
  requests.length = 0;
  socket.terminate();
  expect(await once(newest('linkChild'), 'exit')).toEqual([0, null]);
  await expect.poll(() => requests, PATIENTLY).toContain(STOP_MOVE);
});

it('tells the page of a link that has died, and starts the planner and the link afresh', async () => {
  const { robot, states } = await openTab();
  await robot.status();
  newest('linkChild').kill('SIGKILL');
  await expect.poll(() => states, PATIENTLY).toEqual(['running', 'link ended', 'restarting', 'running']);
  expect(await robot.status()).toMatchObject({ value: { connection: 'disconnected' } });
});
