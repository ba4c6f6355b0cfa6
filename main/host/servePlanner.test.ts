import { expect, it, onTestFinished } from 'vitest';
import { connectCalls } from '#app/host/link.ts';
import { channelPair } from '#app/link/channelPair.ts';
import { linkWithClients } from '#robot-link/testing/clients.ts';
import { servePlanner } from './servePlanner.ts';

it('plans, and starts an emulator for the link to connect to, over one channel', async () => {
  const [pageEnd, plannerEnd] = channelPair();
  const served = servePlanner(plannerEnd);
  onTestFinished(() => served.dispose());
  const planner = connectCalls({ progress() {} }, pageEnd);
  const { value: mission } = await planner.sampleMission('crater-field');

  expect(await planner.startDrive()).toMatchObject({ message: expect.stringContaining('No mission') });
  expect(await planner.placeRobot({ x: 'here' })).toMatchObject({ reason: 'invalid-input' });
  expect(await planner.startEmulator({ ...mission, start: null })).toMatchObject({ status: 'refused' });

  const { url } = (await planner.startEmulator(mission)).value;
  const { operator } = linkWithClients();
  expect(await operator.connect({ url })).toMatchObject({ value: { connection: 'connected' } });
  await planner.stopEmulator();
  await expect
    .poll(async () => (await operator.status()).value.connection, { timeout: 60_000 })
    .toBe('reconnecting');
});
