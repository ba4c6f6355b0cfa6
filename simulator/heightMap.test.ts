import { expect, test } from 'vitest';
import { createRandom } from '#app/random.ts';
import { cellAt, createHeightGrid } from '#app/terrain/heightGrid.ts';
import { senseHeightMap } from './heightMap.ts';
import { groundOf } from './physics/ground.ts';

const slopeM = (x, y) => 0.1 * x - 0.05 * y;
const grid = createHeightGrid({ width: 200, height: 200, cellM: 0.1 }, (x, y) =>
  y < 6 ? NaN : slopeM(x, y),
);
const ground = groundOf(grid, [{ xM: 12, yM: 9, radiusM: 0.3, heightM: 0.6 }]);
const map = senseHeightMap(ground, { xM: 10, yM: 9, zM: slopeM(10, 9) + 0.33 }, createRandom(1));
const seenM = (x, y) => map.heightsM[cellAt(map, x - map.corner.xM, y - map.corner.yM)];

test('open ground is seen where it is, with a little noise', () => {
  expect(map).toMatchObject({ width: 128, height: 128, cellM: 0.06 });
  const errorsM = [];
  for (let x = 6.5; x < 11; x += 0.2)
    for (let y = 7; y < 12.5; y += 0.2) errorsM.push(seenM(x, y) - slopeM(x, y));
  const spreadM = Math.hypot(...errorsM) / Math.sqrt(errorsM.length);
  expect(spreadM).toBeGreaterThan(0.005);
  expect(spreadM).toBeLessThan(0.02);
});

test('an obstacle is seen, and hides the ground behind it', () => {
  expect(seenM(11.74, 9)).toBeCloseTo(slopeM(12, 9) + 0.6, 1);
  expect(seenM(13, 9)).toBeNaN();
  expect(seenM(13, 10.5)).toBeCloseTo(slopeM(13, 10.5), 1);
});

test('a hole gives no return', () => {
  expect(seenM(10, 5.5)).toBeNaN();
});
