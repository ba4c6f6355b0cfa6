import { expect, test } from 'vitest';
import { moveCall, requestMessage } from '../go2/api.ts';
import { conform } from '../go2/conform.ts';
import { FIELDS } from '../go2/definitions.ts';
import { requestTopic, STATE_TOPICS } from '../go2/topics.ts';
import { ddsForTest, eventually, needLibddsc, testDomain } from '../testing/cyclone.ts';
import { loadDdsc } from './libddsc.ts';
import { cycloneConfig } from './network.ts';
import { readCdr } from './readCdr.ts';

const MOVE = requestMessage(7, moveCall({ forwardMps: 0.5, leftMps: 0, yawRateRadps: 0 }));
const MOVE_CDR = [
  '00010000', // little-endian CDR
  '0700000000000000', // id
  'f003000000000000', // api id 1008
  '0000000000000000', // lease
  '00000000', // priority
  '01000000', // no reply, and padding
  '16000000' + '7b2278223a302e352c2279223a302c227a223a307d00' + '0000', // the parameter
  '00000000', // no bytes
].join('');

/** What Cyclone makes of a message. */
async function throughCyclone(topic, message) {
  const dds = ddsForTest(testDomain(3));
  let arrived;
  dds.subscribe(topic, (read, bytes) => (arrived = { read, bytes }));
  dds.advertise(topic);
  dds.publish(topic, message);
  return eventually(() => {
    dds.poll();
    return arrived;
  });
}

test('the known bytes of a Move read as that Move', () => {
  const type = 'unitree_api/msg/Request';
  expect(readCdr(type, Buffer.from(MOVE_CDR, 'hex'))).toEqual(conform(type, MOVE));
});

test('a Move is written as the known bytes', async (context) => {
  needLibddsc(context);
  const { bytes } = await throughCyclone(requestTopic('sport'), MOVE);
  expect(Buffer.from(bytes).toString('hex')).toBe(MOVE_CDR);
});

test.for([
  ['unitree_go/msg/LowState', 1180, { power_v: 28.5, head: [254, 239] }],
  ['unitree_go/msg/SportModeState', 236, { error_code: 1013 }],
  ['unitree_go/sdk/SportModeState', 516, { error_code: 1013 }],
])('a %s takes %i bytes', async ([type, length, message], context) => {
  needLibddsc(context);
  const { read, bytes } = await throughCyclone({ ...STATE_TOPICS.low, type }, message);
  expect(bytes.length).toBe(length);
  expect(read).toEqual(conform(type, message));
});

test('a sample that is cut short or oversized is dropped, and the next one arrives', async (context) => {
  needLibddsc(context);
  const dds = ddsForTest(testDomain(3));
  const topic = STATE_TOPICS.heightMap;
  const widths = [];
  dds.subscribe(topic, ({ width }) => widths.push(width));
  // It goes by the same name on the wire.
  FIELDS['unitree_go/short/HeightMap'] = FIELDS[topic.type].slice(0, 4);
  dds.advertise({ ...topic, type: 'unitree_go/short/HeightMap' });
  dds.publish(topic, { width: 1 });
  dds.advertise(topic);
  dds.publish(topic, { width: 2, data: new Float32Array(300_000) });
  dds.publish(topic, { width: 3 });
  await eventually(() => {
    dds.poll();
    return widths.length > 0;
  });
  expect(widths).toEqual([3]);
});

test('a missing library gets the install command', () => {
  expect(() => loadDdsc('/no/such/libddsc.so')).toThrow(/apt install cyclonedds-dev/);
});

test('without an interface there is no multicast, and an unknown one is refused', () => {
  expect(cycloneConfig()).toMatch(/address="127.0.0.1".*<AllowMulticast>false/);
  expect(() => cycloneConfig('no-such-wire')).toThrow(/This machine has: /);
});
