import { describe, expect, it } from 'vitest';
import { toRad, wrapRad } from '#app/geometry/angles.ts';
import { terrainOf } from '../../testing/builders.ts';
import { walkAndLocalise } from '../testing/walk.ts';
import { poseFrom } from './transform.ts';
import { fixFromMarks } from './twoPoints.ts';

const hummocks = (x, y) =>
  0.12 * Math.sin(1.3 * x + 0.4 * y) * Math.cos(0.9 * y) + 0.05 * Math.sin(0.37 * x * y);
const start = { xM: 3, yM: 5, yawRad: 0 };
const worst = (track) => Math.max(...track.map(({ errorM }) => errorM));

describe('drift correction', () => {
  it('keeps a drifting robot within a decimetre on ground that has shape, where dead reckoning does not', () => {
    const dem = terrainOf(24, 10, hummocks);
    const track = walkAndLocalise(dem, hummocks, start, 16);
    expect(worst(track)).toBeLessThan(0.1);
    expect(track.at(-1)).toMatchObject({ match: 'matched', uncertaintyM: expect.closeTo(0.06, 1) });
    expect(worst(walkAndLocalise(dem, hummocks, start, 16, { isBlind: true }))).toBeGreaterThan(0.3);
  });

  it.each([
    ['level ground', () => 0, () => 0],
    ['an even slope', (x) => 0.2 * x, (x) => 0.2 * x],
    ['a ridge that it walks along', (_, y) => 0.3 * Math.sin(2 * y), (_, y) => 0.3 * Math.sin(2 * y)],
    ['level ground under a noisy DEM', (x, y) => 0.15 * hummocks(3 * x, 3 * y), () => 0],
  ])('grows unsure on %s, and is never further off than it says', (_, demOf, groundOf) => {
    const track = walkAndLocalise(terrainOf(24, 10, demOf), groundOf, start, 16);
    expect(track.at(-1)!.uncertaintyM).toBeGreaterThan(0.3);
    expect(track.filter(({ errorM, uncertaintyM }) => errorM > uncertaintyM)).toEqual([]);
  });

  it('is not misled by a crate that the DEM does not show', () => {
    const crate = (x, y) => hummocks(x, y) + (Math.abs(x - 6) < 0.6 && Math.abs(y - 6.2) < 0.6 ? 0.25 : 0);
    expect(worst(walkAndLocalise(terrainOf(24, 10, hummocks), crate, start, 7))).toBeLessThan(0.12);
  });

  it('finds a robot that was placed less well than its operator said', () => {
    const placedAt = { xM: 3.35, yM: 4.75, yawRad: toRad(7) };
    expect(
      worst(walkAndLocalise(terrainOf(24, 10, hummocks), hummocks, start, 2, { placedAt })),
    ).toBeLessThan(0.1);
  });

  it('says so, and corrects nothing, when the ground is not that of the DEM', () => {
    const elsewhere = (x, y) => 2 * hummocks(1.7 * y, x + 3);
    const [first] = walkAndLocalise(terrainOf(24, 10, hummocks), elsewhere, start, 0.1);
    expect(first).toMatchObject({ match: 'mismatched', errorM: expect.closeTo(0, 6) });
  });
});

describe('placing by two known points', () => {
  const toOdometry = { xM: 12, yM: -3, yawRad: -2.2 };
  const mark = (xM, yM, yawRad = 0) => ({
    point: { xM, yM },
    withinM: 0.1,
    odometry: poseFrom(toOdometry, { xM, yM, yawRad }),
  });

  it('finds the heading, whichever way the robot faces, and the better the further apart they are', () => {
    const near = fixFromMarks(mark(1, 1, 2), mark(3, 2, 0.7));
    expect(wrapRad(near.pose.yawRad)).toBeCloseTo(0.7, 9);
    expect(near.pose).toMatchObject({ xM: 3, yM: 2 });
    expect(fixFromMarks(mark(1, 1), mark(9, 5)).withinRad).toBeLessThan(near.withinRad / 2);
  });

  it('refuses points that are too close, or not as far apart as the robot walked', () => {
    expect(() => fixFromMarks(mark(1, 1), mark(2, 1))).toThrow('at least 2 m');
    expect(() => fixFromMarks(mark(1, 1), { ...mark(5, 1), point: { xM: 7, yM: 1 } })).toThrow(
      'has moved 4.0 m',
    );
  });
});
