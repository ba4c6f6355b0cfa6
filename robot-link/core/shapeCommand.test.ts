import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linkSettingsSchema } from '#app/link/settings.ts';
import { STANDSTILL } from '#app/robot/robot.ts';
import { ramp, withFloor, withinCaps } from './shapeCommand.ts';

const { caps } = linkSettingsSchema.parse({ url: 'ws://127.0.0.1' });
const speed = fc.double({ noNaN: true, noDefaultInfinity: true });
const velocity = fc.record({ forwardMps: speed, leftMps: speed, yawRateRadps: speed });

test('no run of commands, however wild, gets past the caps', () => {
  fc.assert(
    fc.property(fc.array(velocity, { maxLength: 40 }), (commands) => {
      let ramped = STANDSTILL;
      for (const command of commands) {
        ramped = ramp(ramped, withinCaps(command, caps), 0.5);
        const { forwardMps, leftMps, yawRateRadps } = withFloor(ramped);
        const shares = [
          forwardMps / 0.6,
          -forwardMps / 0.3,
          Math.abs(leftMps) / 0.3,
          Math.abs(yawRateRadps) / 0.8,
        ];
        expect(Math.max(...shares)).toBeLessThan(1 + 1e-9);
      }
    }),
  );
});

test('a capped command keeps its arc', () => {
  expect(withinCaps({ forwardMps: 0.5, leftMps: 0, yawRateRadps: -1.6 }, caps)).toEqual({
    forwardMps: 0.25,
    leftMps: 0,
    yawRateRadps: -0.8,
  });
});

test('slowing down is at once, and a reversal starts from rest', () => {
  const walking = { ...STANDSTILL, forwardMps: 0.6 };
  expect(ramp(walking, STANDSTILL, 0.05)).toEqual(STANDSTILL);
  expect(ramp(walking, { ...STANDSTILL, forwardMps: -0.3 }, 0.05).forwardMps).toBeCloseTo(-0.05);
});

test.each([
  [0.099, 0],
  [0.1, 0.2],
  [-0.15, -0.2],
  [0.3, 0.3],
])('the floor makes %f into %f', (given, sent) => {
  expect(withFloor({ forwardMps: given, leftMps: 0, yawRateRadps: given })).toEqual({
    forwardMps: sent,
    leftMps: 0,
    yawRateRadps: sent,
  });
});
