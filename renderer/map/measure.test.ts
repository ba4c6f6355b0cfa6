import { expect, test } from 'vitest';
import { createHeightGrid } from '#app/terrain/heightGrid.ts';
import { measure } from './measure.ts';

const RAMP = createHeightGrid({ width: 100, height: 100, cellM: 0.1 }, (xM, yM) =>
  yM > 9 ? NaN : 0.75 * xM,
);
const line = (...points) =>
  measure(
    RAMP,
    points.map(([xM, yM]) => ({ xM, yM })),
  );

test('a line up a ramp and across it is longer on the ground than on the map', () => {
  expect(line([1, 1], [5, 1], [5, 3])).toEqual({
    mapM: 6,
    groundM: expect.closeTo(7, 4),
    riseM: expect.closeTo(3, 4),
    yawRad: Math.PI / 2,
  });
});

test('unknown ground leaves only the length on the map', () => {
  expect(line([1, 1], [1, 9.5])).toMatchObject({ mapM: 8.5, groundM: NaN, riseM: NaN });
  expect(line([1, 1])).toBeUndefined();
});
