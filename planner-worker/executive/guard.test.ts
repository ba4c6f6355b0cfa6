import fc from 'fast-check';
import { expect, test } from 'vitest';
import { advanceMotion } from '#app/robot/motion.ts';
import { STANDSTILL } from '#app/robot/robot.ts';
import { bodyClearanceM } from '../ground/footprint.ts';
import { box, setUp, terrainOf } from '../testing/builders.ts';
import { guardCommand } from './guard.ts';

const velocity = (forwardMps, leftMps = 0, yawRateRadps = 0) => ({ forwardMps, leftMps, yawRateRadps });
const at = (xM, yM, yawRad = 0, moving = STANDSTILL) => ({ pose: { xM, yM, yawRad }, velocity: moving });
/** Closed from x = 6 eastwards. */
const { ground } = (await setUp(terrainOf(10, 10), { zones: [box('keep-out', 6.01, -1, 11, 11)] })).scene;

function drive(commands, bounds, start) {
  let motion = start;
  return commands.map((wanted) => {
    motion = advanceMotion(motion, guardCommand(wanted, motion, bounds), 0.1);
    return motion.pose;
  });
}

const FULL_AHEAD = Array(100).fill(velocity(0.8));

test('a command on open ground passes untouched', () => {
  const command = velocity(0.8, 0.1, 1);
  expect(guardCommand(command, at(3, 5), { ground })).toBe(command);
});

test('a robot driven at a zone halts close to it, with its nose outside', () => {
  const noseM = drive(FULL_AHEAD, { ground }, at(3, 5)).at(-1).xM + 0.35;
  expect(noseM).toBeLessThan(6);
  expect(noseM).toBeGreaterThan(5.8);
});

test('an uncertain pose keeps it further away', () => {
  const noseM = drive(FULL_AHEAD, { ground, uncertaintyM: 0.4 }, at(3, 5)).at(-1).xM + 0.35;
  expect(noseM).toBeLessThan(5.6);
});

test('no run of commands takes the body onto closed ground or off the map', () => {
  const within = (most) => fc.double({ min: -most, max: most, noNaN: true });
  const held = fc
    .tuple(within(1.2), within(0.6), within(1.5))
    .map((axes) => Array(8).fill(velocity(...axes)));
  fc.assert(
    fc.property(fc.array(held, { minLength: 5, maxLength: 12 }), within(Math.PI), (commands, yawRad) => {
      const poses = drive(commands.flat(), { ground }, at(5.4, 0.7, yawRad));
      expect(Math.min(...poses.map((pose) => bodyClearanceM(ground, pose, 1)))).toBeGreaterThan(0.05);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a turn that would swing a corner in is refused', () => {
  expect(guardCommand(velocity(0, 0, 1.5), at(5.81, 5, Math.PI / 2), { ground }).yawRateRadps).toBe(0);
});

test('a robot that is already too close may leave, but not go nearer', () => {
  expect(guardCommand(velocity(-0.3), at(5.75, 5), { ground })).toEqual(velocity(-0.3));
  expect(guardCommand(velocity(0.3), at(5.75, 5), { ground }).forwardMps).toBe(0);
});

test('unapproved ground stops the robot before its centre gets there', () => {
  const isApproved = (edge) => (edge >> 3) % ground.width < 40;
  const { xM } = drive(FULL_AHEAD, { ground, isApproved }, at(2, 5)).at(-1);
  expect(xM).toBeLessThan(4);
  expect(xM).toBeGreaterThan(3.7);
});

test('a command that is not a number is a standstill', () => {
  expect(guardCommand(velocity(NaN), at(3, 5), { ground })).toBe(STANDSTILL);
});
