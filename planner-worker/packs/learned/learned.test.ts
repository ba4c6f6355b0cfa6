import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { trackTarget } from '#app/robot/referenceTracker.ts';
import { measureSurface } from '../../ground/surface.ts';
import { terrainOf } from '../../testing/builders.ts';
import { legFeatures } from './legFeatures.ts';
import { priorInputs } from './mapFeatures.ts';
import { correctCommand, FAN_RAD } from './residual.ts';
import { terrainLayers } from './terrainLayers.ts';

const relief = (x, y) => 0.3 * Math.sin(x) * Math.cos(1.7 * y) + (Math.hypot(x - 5, y - 4.4) < 0.4 ? 0.2 : 0);

function layersOf(heightOf) {
  const terrain = terrainOf(10, 10, heightOf);
  return terrainLayers(terrain, measureSurface(terrain, { stepM: 0.16, slopeDeg: 30 }));
}

function featuresOf(heightOf, [xM, yM, yawRad], [toX, toY], isMirrored = false) {
  const query = {
    layers: layersOf(heightOf),
    from: { xM, yM, yawRad },
    target: { xM: toX, yM: toY },
    isMirrored,
  };
  return Object.values(legFeatures([query])).flatMap((values) => [...values]);
}

const worstGap = (a, b) => a.reduce((worst, value, index) => Math.max(worst, Math.abs(value - b[index])), 0);

describe("a leg's features", () => {
  const plain = featuresOf(relief, [3.05, 4.05, 0.5], [7.05, 4.05]);

  test('do not depend on the compass', () => {
    const turned = featuresOf((x, y) => relief(y, 10 - x), [5.95, 3.05, 0.5 + Math.PI / 2], [5.95, 7.05]);
    expect(worstGap(plain, turned)).toBeLessThan(1e-4);
  });

  test('nor on the altitude, and neither do the priors', () => {
    const raised = (x, y) => relief(x, y) + 40;
    expect(worstGap(plain, featuresOf(raised, [3.05, 4.05, 0.5], [7.05, 4.05]))).toBeLessThan(2e-3);
    expect(worstGap(priorInputs(layersOf(relief)).values, priorInputs(layersOf(raised)).values)).toBeLessThan(
      2e-3,
    );
  });

  test('mirrored, are those of the same leg on mirrored ground', () => {
    const mirrored = featuresOf(relief, [3.05, 4.05, 0.5], [7.05, 4.05], true);
    expect(
      worstGap(
        mirrored,
        featuresOf((x, y) => relief(x, 10 - y), [3.05, 5.95, -0.5], [7.05, 5.95]),
      ),
    ).toBeLessThan(1e-4);
    expect(worstGap(mirrored, plain)).toBeGreaterThan(0.5);
  });

  test('show a post one cell wide between two rows of samples', () => {
    const post = (x, y) => (Math.hypot(x - 5.15, y - 4.15) < 0.01 ? 0.15 : 0);
    const leg = [
      [3.05, 4.05, 0],
      [7.05, 4.05],
    ];
    expect(
      worstGap(
        featuresOf(post, ...leg),
        featuresOf(() => 0, ...leg),
      ),
    ).toBeGreaterThan(1);
  });

  test('are finite over holes and off the map', () => {
    const holed = (x, y) => (x > 1 && x < 2 ? NaN : relief(x, y));
    expect(featuresOf(holed, [0.25, 0.25, 0], [4, 0.05]).every(Number.isFinite)).toBe(true);
    expect(priorInputs(layersOf(holed)).values.every(Number.isFinite)).toBe(true);
  });
});

describe('a residual correction', () => {
  const within = (most) => fc.double({ min: -most, max: most, noNaN: true });
  const referenceAt = (offRad) => trackTarget({ xM: 0, yM: 0, yawRad: -offRad }, { xM: 5, yM: 0 });
  const speedOf = ({ forwardMps, leftMps }) => Math.hypot(forwardMps, leftMps);

  test('of nothing is the reference command, wherever the goal lies', () => {
    fc.assert(
      fc.property(within(3.1), (offRad) => {
        const reference = referenceAt(offRad);
        const corrected = correctCommand(reference, offRad, [0, 0, 0], FAN_RAD.online);
        expect(worstGap(Object.values(corrected), Object.values(reference))).toBeLessThan(1e-12);
      }),
      { seed: 1 },
    );
  });

  test('never speeds the robot up, turns its course by over 45°, or passes the yaw limit', () => {
    fc.assert(
      fc.property(within(3.1), fc.tuple(within(1), within(1), within(1)), (offRad, action) => {
        const reference = referenceAt(offRad);
        const corrected = correctCommand(reference, offRad, action, FAN_RAD.online);
        const share = speedOf(corrected) / speedOf(reference);
        expect(share).toSatisfy((value) => value > 0.249 && value < 1.001);
        const along = corrected.forwardMps * reference.forwardMps + corrected.leftMps * reference.leftMps;
        expect(along / (speedOf(corrected) * speedOf(reference))).toBeGreaterThan(0.707);
        expect(Math.abs(corrected.yawRateRadps)).toBeLessThanOrEqual(1.5);
      }),
      { seed: 1 },
    );
  });
});
