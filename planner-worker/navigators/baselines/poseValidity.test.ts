import { expect, test } from 'vitest';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { measureSurface } from '../../ground/surface.ts';
import { terrainOf, within } from '../../testing/builders.ts';
import { findFootholds, measureRelief } from './footholds.ts';
import { isPoseValid } from './poseValidity.ts';

/** Nothing is closed, so only the check itself can refuse a pose. */
const NO_LIMITS = { stepM: 99, slopeDeg: 89 };

function judge(heightOf, leastScore = 0.5) {
  const terrain = terrainOf(4, 4, heightOf);
  const relief = measureRelief(terrain, measureSurface(terrain, NO_LIMITS));
  const footholds = findFootholds(relief, leastScore);
  return {
    isFoothold: (xM, yM) => footholds[cellAt(terrain, xM, yM)] === 1,
    isValid: (xM, yM, yawRad = 0) => isPoseValid(relief, footholds, { xM, yM, yawRad }),
  };
}

test('the feet follow a slope at any heading, until its score falls short', () => {
  const slope = (x) => 0.45 * x;
  expect([0, 1, 2, 3].map((yawRad) => judge(slope).isValid(2, 2, yawRad))).not.toContain(false);
  expect(judge(slope, 0.9).isValid(2, 2)).toBe(false);
});

test('a post under the torso fails a pose whose feet all stand well, and turning away mends it', () => {
  const { isValid } = judge((x, y) => (within(x, 2.3, 2.4) && within(y, 2, 2.1) ? 0.3 : 0), 0.1);
  expect(isValid(2.05, 2.05, 0)).toBe(false);
  expect(isValid(2.05, 2.05, Math.PI / 2)).toBe(true);
});

test('a foot over unknown ground or off the map has no foothold', () => {
  const { isValid } = judge((x) => (x > 2 ? NaN : 0));
  expect([isValid(1.5, 2), isValid(1.9, 2), isValid(0.05, 2)]).toEqual([true, false, false]);
});

test('footholds keep a margin from the top of a ledge', () => {
  const { isFoothold } = judge((x) => (x < 2 ? 0.5 : 0), 0.15);
  expect([1.65, 1.85, 1.95].map((xM) => isFoothold(xM, 2))).toEqual([true, false, false]);
});
