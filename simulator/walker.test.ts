import { expect, onTestFinished, test } from 'vitest';
import { toDeg } from '#app/geometry/angles.ts';
import { JOINT_NAMES } from '#app/robot/go2Body.ts';
import { parseSpec } from './controller/spec.ts';
import { loadEngine } from './physics/engine.ts';
import { Walker } from './walker.ts';

const perLeg = (angles) => Array(4).fill(angles).flat();
const SPEC = {
  joints: JOINT_NAMES,
  default: perLeg([0, 0.8, -1.6]),
  kp: 60,
  kd: 2,
  actionScale: 1,
  torqueLimit: 23,
  frame: [{ term: 'command', size: 3, scale: [1, 0, 0] }],
  inputSize: 3,
  physicsDt: 0.005,
  decimation: 4,
};
const LEVEL = { ground: { heightM: () => 0, sampleAtM: 0 }, pose: { xM: 0, yM: 0, yawRad: 0 }, seed: 0 };

async function placed(spec = {}) {
  const walker = new Walker(await loadEngine(), parseSpec({ ...SPEC, ...spec }, 'spec'));
  onTestFinished(() => walker.physics.dispose());
  walker.place(LEVEL);
  return walker;
}

/** Holds one action for two seconds, or until a fault. */
function hold(walker, legAction) {
  for (let step = 0; step < 100 && walker.isActive; step++)
    walker.act(Float32Array.from(perLeg(legAction)), 0);
  return walker.state();
}

test('standing on its feet is no fault and no contact', async () => {
  const state = hold(await placed(), [0, 0, 0]);
  expect(state).toMatchObject({ timeS: 2, nonFootContact: false });
  expect(state.fault).toBeUndefined();
});

test('kneeling is non-foot contact, but no fault', async () => {
  const state = hold(await placed(), [0, -0.2, -0.9]);
  expect(state.nonFootContact).toBe(true);
  expect(state.fault).toBeUndefined();
});

test('lying on its belly is a body contact, which ends the run until it is placed again', async () => {
  const walker = await placed();
  expect(hold(walker, [0, 1.8, -1.1])).toMatchObject({ fault: 'body-contact', nonFootContact: true });
  expect(walker.isActive).toBe(false);
  walker.place(LEVEL);
  expect(hold(walker, [0, 0, 0]).fault).toBeUndefined();
});

test('rolling past 70° is a posture fault, even with nothing touched', async () => {
  const walker = await placed();
  walker.physics.views.trunk[2] += 2;
  walker.physics.views.twist[3] = 4;
  const { fault, nonFootContact, rollRad } = hold(walker, [0, 0, 0]);
  expect({ fault, nonFootContact }).toEqual({ fault: 'posture', nonFootContact: false });
  expect(toDeg(rollRad)).toBeGreaterThan(69);
  expect(toDeg(rollRad)).toBeLessThan(76);
});

test.each([
  ['oldest_first', [0, 1, 2]],
  ['newest_first', [2, 1, 0]],
])('a history starts as zeros and fills %s', async (historyOrder, expected) => {
  const walker = await placed({ history: 3, historyOrder, inputSize: 9 });
  const input = new Float32Array(9);
  for (const forwardMps of [1, 2]) {
    walker.command({ forwardMps, leftMps: 0, yawRateRadps: 0 });
    walker.observe(input, 0);
  }
  expect([input[0], input[3], input[6]]).toEqual(expected);
});
