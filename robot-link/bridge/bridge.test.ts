import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { moveCall, requestMessage } from '../go2/api.ts';
import { requestTopic, responseTopic, STATE_TOPICS } from '../go2/topics.ts';
import { SteppedClock } from '../SteppedClock.ts';
import { plainClient } from '../testing/clients.ts';
import { eventually } from '../testing/cyclone.ts';
import { startBridge } from './startBridge.ts';

const SPORT = requestTopic('sport');
const WALK = requestMessage(1, moveCall({ forwardMps: 0.5, leftMps: 0, yawRateRadps: 0 }));
const HALT_IDS = [1008, 1003, 1003, 1004];
const TOKEN = 'a token of some length';

/** A bridge whose robot is a list of the api ids that reach it. */
async function bridgeToList(options = {}) {
  const clock = new SteppedClock();
  const robot = { ids: [], isListening: true, tell: new Map() };
  const dds = {
    advertise() {},
    poll() {},
    hasReader: () => robot.isListening,
    subscribe: ({ name }, receive) => robot.tell.set(name, receive),
    publish: (_, message) => robot.ids.push(message.header.identity.api_id),
  };
  const bridge = await startBridge({ dds, clock, port: 0, ...options });
  let closing;
  const close = () => (closing ??= clock.finish(bridge.close()));
  onTestFinished(close);
  return { clock, robot, close, url: bridge.url };
}

async function driven(message = WALK, topic = SPORT) {
  const parts = await bridgeToList();
  const client = await plainClient(parts.url);
  client.publish(topic, message);
  await eventually(() => parts.robot.ids.pop());
  return { ...parts, client };
}

describe('the bridge stops the robot', () => {
  test('when its client goes quiet, and takes no late Move from it', async () => {
    const { clock, robot, client } = await driven();
    await clock.advance(0.45);
    expect(robot.ids).toEqual([]);
    const stopLateMoves = clock.every(0.005, () => robot.ids.length > 0 && client.publish(SPORT, WALK));
    await clock.advance(0.1);
    stopLateMoves();
    await eventually(() => client.losses.length > 0);
    expect(client.losses[0]).toMatch(/quiet for 0.5 s/);
    expect(robot.ids).toEqual(HALT_IDS);
  });

  test('when its client leaves', async () => {
    const { robot, client } = await driven();
    await client.close();
    await eventually(() => robot.ids.length > 0);
    expect(robot.ids).toEqual(HALT_IDS);
  });

  test('when it closes', async () => {
    const { robot, close } = await driven();
    await close();
    expect(robot.ids).toEqual(HALT_IDS);
  });

  test('when a quiet client holds the remote', async () => {
    const take = requestMessage(1, ['takeRemote', { is_remote_commands_from_api: true }]);
    const { clock, robot } = await driven(take, requestTopic('obstacles_avoid'));
    await clock.advance(0.6);
    expect(robot.ids).toEqual(HALT_IDS);
  });

  test('but not after the client has stopped it itself', async () => {
    const { clock, robot, client } = await driven();
    client.publish(SPORT, requestMessage(2, ['stopMove']));
    await eventually(() => robot.ids.pop());
    await clock.advance(2);
    expect(robot.ids).toEqual([]);
  });
});

test('an id that is not on the allow-list is answered with 3203, and never reaches the robot', async () => {
  const { robot, url } = await bridgeToList();
  const client = await plainClient(url);
  const responses = [];
  client.subscribe(responseTopic('motion_switcher'), (response) => responses.push(response));
  client.publish({ name: '/lowcmd' }, {});
  client.publish(SPORT, { header: { identity: { api_id: 1008.5 } } });
  client.publish(SPORT, { ...WALK, extra: 1 });
  // ReleaseMode, which would shut the motion controller down.
  client.publish(requestTopic('motion_switcher'), { header: { identity: { id: 5, api_id: 1003 } } });
  await eventually(() => responses.length > 0);
  expect(responses[0].header).toMatchObject({ identity: { id: 5 }, status: { code: 3203 } });
  expect(robot.ids).toEqual([]);
});

test('state is withheld until the robot would hear a request', async () => {
  const { clock, robot, url } = await bridgeToList();
  const client = await plainClient(url);
  const keys = [];
  client.subscribe(STATE_TOPICS.remote, (message) => keys.push(message.keys));
  await client.callService({ name: '/any', type: 'any' });
  for (const isListening of [false, true]) {
    robot.isListening = isListening;
    await clock.advance(0.01);
    robot.tell.get(STATE_TOPICS.remote.name)({ keys: Number(isListening) });
  }
  await eventually(() => keys.length > 0);
  expect(keys).toEqual([1]);
});

describe('who gets in', () => {
  test('beyond loopback the bridge will not listen without a token', async () => {
    await expect(bridgeToList({ host: 'not a host' })).rejects.toThrow(/needs a token/);
    await expect(bridgeToList({ token: 'short' })).rejects.toThrow(/16 characters/);
  });

  test('with a token, only a client that gives it; and a refusal does not repeat it', async () => {
    const { url } = await bridgeToList({ token: TOKEN });
    await plainClient(url);
    const refusal = await plainClient(`${url}x`).catch((error) => error.message);
    expect(refusal).toMatch(/wants its token/);
    expect(refusal).not.toMatch(/length/);
  });

  test('without one, no web page', async () => {
    const { url } = await bridgeToList();
    expect(url).toMatch(/^ws:\/\/127\.0\.0\.1:/);
    await expect(once(new WebSocket(url, { origin: 'http://localhost:8000' }), 'open')).rejects.toThrow(
      /401/,
    );
  });
});
