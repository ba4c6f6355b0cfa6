import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { cycloneConfig } from '../dds/network.ts';
import { moveCall, requestMessage } from '../go2/api.ts';
import { requestTopic, responseTopic, STATE_TOPICS } from '../go2/topics.ts';
import { linkWithClients, plainClient } from '../testing/clients.ts';
import { ddsForTest, eventually, needIdlc, testDomain } from '../testing/cyclone.ts';
import { startBridge } from './startBridge.ts';

const SOURCES = join(import.meta.dirname, '../testing');

/** Builds and starts the C program, and gives the lines that it prints. */
function startPeer(domain) {
  const cwd = mkdtempSync(join(tmpdir(), 'footfall-peer-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  execFileSync('idlc', [join(SOURCES, 'go2.idl')], { cwd });
  execFileSync('cc', ['-I.', '-o', 'peer', join(SOURCES, 'peer.c'), 'go2.c', '-lddsc'], { cwd });
  const peer = spawn(join(cwd, 'peer'), [String(domain)], { env: { CYCLONEDDS_URI: cycloneConfig() } });
  onTestFinished(() => void peer.kill());
  const lines = [];
  createInterface(peer.stdout).on('line', (line) => lines.push(line));
  return lines;
}

test('a C program built with idlc exchanges requests and state with the bridge', async (context) => {
  needIdlc(context);
  const domain = testDomain(2);
  const printed = startPeer(domain);
  const bridge = await startBridge({ dds: ddsForTest(domain), port: 0 });
  onTestFinished(() => bridge.close());

  const client = await plainClient(bridge.url);
  const got = {};
  for (const [name, topic] of Object.entries({ ...STATE_TOPICS, response: responseTopic('sport') })) {
    client.subscribe(topic, (message) => (got[name] = message));
  }
  await eventually(() => got.sport && got.low);
  expect(got.sport.foot_speed_body[11]).toBe(4.5);
  expect(got.low).toMatchObject({ head: '/u8=', crc: 77 });

  await eventually(() => {
    client.publish(requestTopic('sport'), requestMessage(2 ** 31 - 1, ['balanceStand']));
    return got.response;
  });
  const header = { identity: { id: 2 ** 31 - 1, api_id: 1002 }, status: { code: 0 } };
  expect(got.response).toEqual({ header, data: 'from C', binary: [] });

  client.publish(
    requestTopic('sport'),
    requestMessage(1, moveCall({ forwardMps: 0.5, leftMps: 0, yawRateRadps: -1 })),
  );
  await eventually(() => printed.includes('1003 0 '));
  expect(printed.slice(-3)).toEqual([
    '1008 1 {"x":0.5,"y":0,"z":-1}',
    '1008 1 {"x":0,"y":0,"z":0}',
    '1003 0 ',
  ]);

  const { operator, seen } = linkWithClients();
  await eventually(async () => (await operator.connect({ url: bridge.url })).status === 'ok');
  const telemetry = await eventually(
    () => seen.heightMap && seen.telemetry.motion && seen.telemetry.battery && seen.telemetry,
  );
  expect(telemetry).toMatchObject({
    pose: { xM: 1.5, yM: -2.5, yawRad: expect.closeTo(1, 5) },
    motion: 'ready',
    jointsRad: [3, 4, 5, 0, 1, 2, 9, 10, 11, 6, 7, 8],
    motorTemperaturesC: [33, 34, 35, 30, 31, 32, 39, 40, 41, 36, 37, 38],
    battery: { percent: 87, voltageV: 28, powerW: 70 },
  });
  expect(seen.heightMap.corner).toEqual({ xM: expect.closeTo(-2.03, 5), yM: expect.closeTo(-6.03, 5) });
  expect([1, 2 * 128 + 3].map((cell) => seen.heightMap.heightsM[cell])).toEqual([NaN, 0.25]);
});
