import { expect, it } from 'vitest';
import { STANDSTILL } from '#app/robot/robot.ts';
import { HeldKeys } from './HeldKeys.ts';

function holding(...codes) {
  const keys = new HeldKeys();
  for (const code of codes) keys.press({ code });
  return keys;
}

it('moves only while a key is held', () => {
  const keys = holding('KeyW', 'KeyA');
  expect(keys.velocity).toEqual({ forwardMps: 0.4, leftMps: 0, yawRateRadps: 0.6 });
  keys.release('KeyW');
  expect(keys.velocity).toEqual({ ...STANDSTILL, yawRateRadps: 0.6 });
});

it('stands for opposite keys, and goes no faster for two alike', () => {
  expect(holding('KeyW', 'ArrowDown').velocity).toEqual(STANDSTILL);
  expect(holding('KeyW', 'ArrowUp').velocity).toEqual(holding('KeyW').velocity);
});

it('is not set off again by the repeats of a key that it has let go of', () => {
  const keys = holding('KeyW');
  keys.releaseAll();
  keys.press({ code: 'KeyW', repeat: true });
  expect(keys.velocity).toEqual(STANDSTILL);
});

it('lets go of everything for a shortcut, and leaves the shortcut alone', () => {
  const keys = holding('KeyW');
  expect(keys.press({ code: 'KeyS', metaKey: true })).toBe(false);
  expect(keys.velocity).toEqual(STANDSTILL);
});
