import { expect, test } from 'vitest';
import { connectCalls } from '../host/link.ts';
import {
  COMMAND_LIFE_S,
  HEARTBEAT_LIFE_S,
  connectAsOperator,
  connectAsPlanner,
  missionCallSchemas,
  operatorCallSchemas,
} from './calls.ts';
import { channelPair } from './channelPair.ts';
import { linkSettingsSchema } from './settings.ts';

test('an address alone gives the cautious settings', () => {
  expect(linkSettingsSchema.parse({ url: 'ws://127.0.0.1:9090' })).toMatchObject({
    caps: { forwardMps: 0.6, backwardMps: 0.3, sidewaysMps: 0.3, yawRateRadps: 0.8 },
    goalAlone: false,
  });
});

test('at the default cap, a silent client costs well under a metre', () => {
  const { caps } = linkSettingsSchema.parse({ url: 'ws://127.0.0.1:9090' });
  expect(caps.forwardMps * Math.max(COMMAND_LIFE_S, HEARTBEAT_LIFE_S)).toBeLessThan(0.7);
});

test('a velocity that is not a number, and a damp without its words, are refused', () => {
  const velocity = { forwardMps: NaN, leftMps: 0, yawRateRadps: 0 };
  expect(missionCallSchemas.command.safeParse([velocity]).success).toBe(false);
  expect(operatorCallSchemas.damp.safeParse([true]).success).toBe(false);
});

test.each([connectAsOperator, connectAsPlanner])('calls and events cross a channel pair', async (connect) => {
  const [near, far] = channelPair();
  const heard = [];
  const client = connect(near, { status: (status) => heard.push(status) });
  const server = connectCalls({ status: () => 'answer' }, far);
  await server.status.asEvent('event');
  expect(await client.status()).toBe('answer');
  expect(heard).toEqual(['event']);
});
