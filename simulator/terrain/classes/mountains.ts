import { toRad } from '#app/geometry/angles.ts';
import { pointAlong } from '#app/geometry/frames.ts';
import type { RoundFeature } from '../features.ts';
import {
  anyYawRad,
  drawEnds,
  drawRock,
  ORIGIN,
  pointNear,
  pointOnMap,
  scatter,
  wholeNumber,
} from '../layout.ts';
import type { TerrainClass } from '../layout.ts';
import { at, pathRound } from '../paths.ts';

export const MIXED_MACRO: TerrainClass = {
  id: 'mixed-macro',
  name: 'Mixed macro route',
  summary: 'A mountain and a basin both block the direct line, and a band of level ground runs between them.',
  suiteTasks: 4,
  draw(random) {
    const bandM = 1.83;
    const [start, goal] = drawEnds(random, [9.8, 11], [-0.5, 0.5]);
    const slantRad = random.uniform(0.15, 0.4);
    const drawLandform = (side: number, heightM: number): RoundFeature => {
      const radiusM = random.uniform(2.6, 3.4);
      const centre = pointAlong(ORIGIN, slantRad, side * (radiusM + bandM / 2));
      const sideM = Math.abs(heightM) * random.uniform(0.55, 0.8);
      return { kind: 'mesa', ...centre, radiusM, heightM, sideM, yawRad: anyYawRad(random), dents: 0.08 };
    };
    const heightsM = random.index(2) === 0 ? [1.4, -1.06] : [-1.06, 1.4];
    const first = drawLandform(-1, heightsM[0]);
    const second = drawLandform(1, heightsM[1]);
    // Each half ends at the origin, in the middle of the band, and the second is walked in reverse.
    const halves = [start, goal].map((end, half) => {
      const landform = half === 0 ? first : second;
      return pathRound(end, ORIGIN, landform, landform.radiusM + bandM / 2).slice(0, -2);
    });
    const route = [...halves[0], ORIGIN, ...halves[1].reverse()];
    const drawBrokenGround = (): RoundFeature => ({
      kind: 'roughness',
      ...pointOnMap(random),
      radiusM: random.uniform(2.5, 4),
      peakToPeakM: random.uniform(0.2, 0.35),
    });
    return { route, features: [first, second, ...scatter(route, 4, drawBrokenGround)] };
  },
};

export const MACRO_CONE: TerrainClass = {
  id: 'macro-cone',
  name: 'Macro cone',
  summary: 'A cone three metres high, with crags near its peak: go over its flank, or all the way round.',
  suiteTasks: 3,
  draw(random) {
    const radiusM = random.uniform(7.2, 7.45);
    const [lowestM, highestM] = [21.8, 22.8].map((slopeDeg) => radiusM * Math.tan(toRad(slopeDeg)));
    const heightM = random.uniform(Math.max(2.88, lowestM), Math.min(3.03, highestM));
    const [start, goal] = drawEnds(random, [8.8, 11], [-0.5, 2]);
    const crags = Array.from({ length: wholeNumber(random, [5, 9]) }, () =>
      drawRock(random, pointNear(random, ORIGIN, 2.8), [0.35, 0.7], [0.3, 0.5]),
    );
    return {
      route: pathRound(start, goal, ORIGIN, radiusM + 0.9),
      features: [{ kind: 'mesa', ...ORIGIN, radiusM, heightM, sideM: radiusM }, ...crags],
      undulation: { amplitudeM: 0.08, smoothingM: 2 },
    };
  },
};

export const SWITCHBACKS: TerrainClass = {
  id: 'switchbacks',
  name: 'Mountain switchbacks',
  summary: 'The goal is on top of a cliff, up a road that doubles back on itself.',
  suiteTasks: 2,
  draw(random) {
    const ascentM = 1.28;
    const widthM = 3.2;
    const laneM = random.uniform(2, 2.3);
    const turnM = random.uniform(3.6, 4.4);
    // The road climbs only between its corners, which stay level.
    const rampM = turnM - widthM / 2;
    const road = [
      { ...at(-laneM, -turnM), zM: 0 },
      { ...at(-laneM, -rampM), zM: 0 },
      { ...at(-laneM, rampM), zM: ascentM / 2 },
      { ...at(-laneM, turnM), zM: ascentM / 2 },
      { ...at(laneM, turnM), zM: ascentM / 2 },
      { ...at(laneM, rampM), zM: ascentM / 2 },
      { ...at(laneM, -rampM), zM: ascentM },
      { ...at(laneM, -turnM), zM: ascentM },
    ];
    const [start, goal] = drawEnds(random, [5.8, 8], [-3, -0.5]);
    const bendM = turnM - 0.5;
    const corners = [at(-laneM, -bendM), at(-laneM, bendM), at(laneM, bendM), at(laneM, -bendM)];
    const radiusM = random.uniform(8, 10);
    const mountain = { ...at(radiusM - 0.4, 0), radiusM, minorRadiusM: random.uniform(12, 16), dents: 0.04 };
    return {
      route: [start, ...corners, goal],
      features: [
        { kind: 'mesa', ...mountain, heightM: ascentM, sideM: 0.6 },
        { kind: 'band', path: road, widthM, shoulderM: 0.3 },
      ],
    };
  },
};
