import { describe, expect, it } from 'vitest';
import { toDeg } from '#app/geometry/angles.ts';
import { bearingRad, distanceM, pointAlong, type MapPoint } from '#app/geometry/frames.ts';
import { createRandom } from '#app/random.ts';
import type { Feature } from './features.ts';
import type { GeneratedTerrain } from './generate.ts';
import { between } from './paths.ts';
import { UNSTRUCTURED_SUITE } from './suite.ts';
import { TERRAIN_CLASSES } from './terrainClasses.ts';
import { expectWithin, heightOf, pointsAlong, worstGround } from './testing/measure.ts';

function mapsOf(classId: string): GeneratedTerrain[] {
  const tasks = UNSTRUCTURED_SUITE.tasks.filter(({ terrainClass }) => terrainClass.id === classId);
  expect(tasks).not.toHaveLength(0);
  return tasks.map((task) => task.build());
}

function ofKind<Kind extends Feature['kind']>({ features }: GeneratedTerrain, kind: Kind) {
  return features.filter((feature) => feature.kind === kind) as (Feature & { kind: Kind })[];
}

/** A rise measured on the surface, where the undulation adds or takes a little. */
function expectRise({ surface }: GeneratedTerrain, from: MapPoint, to: MapPoint, riseM: number) {
  expectWithin(heightOf(surface, to) - heightOf(surface, from), riseM - 0.25, riseM + 0.25);
}

describe("the scales of the paper's Table 5", () => {
  it('open rough terrain', () => {
    for (const map of mapsOf('open-rough')) expectWithin(ofKind(map, 'bump').length, 7, 18);
    for (let seed = 0; seed < 20; seed++) {
      expectWithin(TERRAIN_CLASSES[0].draw(createRandom(seed), seed).undulation!.amplitudeM, 0.12, 0.35);
    }
  });

  it('crater detours', () => {
    for (const map of mapsOf('crater-detour')) {
      const craters = ofKind(map, 'crater');
      for (const { radiusM, depthM, rimM } of craters) {
        expectWithin(radiusM, 1.91, 3.6);
        expectWithin(depthM, 0.22, 1.16);
        expectWithin(rimM, 0.11, 0.52);
      }
      expectRise(map, map.start, craters[0], -craters[0].depthM);
    }
  });

  it('ridge and saddle', () => {
    for (const map of mapsOf('ridge-saddle')) {
      const [ridge, saddle] = ofKind(map, 'band');
      expectWithin(ridge.path[0].zM, 0.57, 0.77);
      expectWithin(saddle.widthM + 2 * saddle.shoulderM, 3.44, 4.12);
    }
  });

  it('rubble gaps', () => {
    for (const map of mapsOf('rubble-gaps')) {
      expectWithin(ofKind(map, 'rock').length, 19, 40);
      for (const { radiusM } of ofKind(map, 'rock')) expectWithin(radiusM, 0.44, 0.54);
      expectWithin(ofKind(map, 'roughness')[0].peakToPeakM, 0.1, 0.15);
    }
  });

  it('rock clusters', () => {
    for (const map of mapsOf('rock-clusters')) {
      expect(ofKind(map, 'rock')).toHaveLength(18);
      for (const { radiusM } of ofKind(map, 'rock')) expectWithin(radiusM, 0.54, 1.02);
    }
  });

  it('the narrow passage, measured across its middle', () => {
    const [{ surface, referenceRoute }] = mapsOf('narrow-passage');
    const [, entry, exit] = referenceRoute;
    const middle = between(entry, exit, 0.5);
    const sides = [-1, 1].map((awayM) => pointAlong(middle, bearingRad(entry, exit) + Math.PI / 2, awayM));
    const risesM = pointsAlong(sides, 0.01).map(
      (point) => heightOf(surface, point) - heightOf(surface, middle),
    );
    expectWithin(0.01 * risesM.filter((riseM) => riseM < 0.05).length, 1.4, 1.52);
    for (const riseM of [risesM[0], risesM.at(-1)!]) expectWithin(riseM, 0.6, 0.7);
  });

  it('mixed macro routes', () => {
    for (const map of mapsOf('mixed-macro')) {
      const [basin, mountain] = ofKind(map, 'mesa').sort((a, b) => a.heightM - b.heightM);
      expectRise(map, map.start, mountain, 1.4);
      expectRise(map, map.start, basin, -1.06);
      expect(distanceM(basin, mountain) - basin.radiusM - mountain.radiusM).toBeCloseTo(1.83);
    }
  });

  it('moderate-risk crossings, with no clear way in from any side', () => {
    const maps = mapsOf('moderate-risk');
    for (const map of maps) {
      expectWithin(ofKind(map, 'rock').length, 190, 280);
      for (let yawRad = 0; yawRad < 2 * Math.PI; yawRad += 0.1) {
        const lane = pointsAlong([3.3, 6.5].map((awayM) => pointAlong(map.goal, yawRad, awayM)));
        expect(worstGround(map.grid, lane, 0.25).stepM).toBeGreaterThan(0.07);
      }
    }
    const hollows = maps.flatMap((map) => ofKind(map, 'mesa'));
    expect(hollows.map(({ heightM, sideM }) => toDeg(Math.atan(-heightM / sideM)))).toEqual([
      expect.closeTo(28),
    ]);
  });

  it('basin rims', () => {
    for (const map of mapsOf('basin-rim')) {
      expect(ofKind(map, 'mesa')).toMatchObject([{ radiusM: 5.4, minorRadiusM: 4.4, heightM: -0.46 }]);
      expectRise(map, map.start, map.goal, 0.46);
    }
  });

  it('macro cones', () => {
    for (const map of mapsOf('macro-cone')) {
      const [cone] = ofKind(map, 'mesa');
      expectWithin(cone.radiusM, 7.2, 7.45);
      expectWithin(cone.heightM, 2.88, 3.03);
      expectWithin(toDeg(Math.atan(cone.heightM / cone.sideM)), 21.8, 22.8);
      expectRise(map, map.start, pointAlong(cone, 0, cone.radiusM / 2), cone.heightM / 2);
    }
  });

  it('switchbacks', () => {
    for (const map of mapsOf('switchbacks')) {
      expectRise(map, map.start, map.goal, 1.28);
      expect(ofKind(map, 'band')).toMatchObject([{ widthM: 3.2 }]);
    }
  });

  it('annular craters', () => {
    for (const map of mapsOf('annular-crater')) {
      const [trench] = ofKind(map, 'trench');
      for (const rimM of [0.7, 5.25]) {
        expectRise(map, pointAlong(trench, 0, rimM), pointAlong(trench, 0, (0.7 + 5.25) / 2), -1.52);
      }
    }
  });

  it('multi-crater routes', () => {
    for (const { radiusM, minorRadiusM, depthM } of mapsOf('multi-crater').flatMap((map) =>
      ofKind(map, 'crater'),
    )) {
      for (const semiaxisM of [radiusM, minorRadiusM!]) expectWithin(semiaxisM, 1.05, 3.25);
      expectWithin(depthM, 0.46, 1.31);
    }
  });
});
