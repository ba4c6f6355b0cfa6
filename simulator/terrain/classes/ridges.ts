import { pointAlong, type MapPoint } from '#app/geometry/frames.ts';
import type { Random } from '#app/random.ts';
import type { BandPoint } from '../band.ts';
import { BEYOND_MAP_M, drawEnds, type TerrainClass } from '../layout.ts';
import { at } from '../paths.ts';

/** A line that meanders across the whole map, through the place where the route crosses it. */
function drawCrest(random: Random, crossing: MapPoint, zM: number): BandPoint[] {
  const swayM = random.uniform(-0.8, 0.8);
  const wavelengthM = random.uniform(11, 18);
  return Array.from({ length: 2 * BEYOND_MAP_M + 1 }, (_, point) => {
    const yM = point - BEYOND_MAP_M;
    const phaseRad = (2 * Math.PI * (yM - crossing.yM)) / wavelengthM;
    return { xM: crossing.xM + swayM * (1 - Math.cos(phaseRad)), yM, zM };
  });
}

export const RIDGE_SADDLE: TerrainClass = {
  id: 'ridge-saddle',
  name: 'Ridge and saddle',
  summary: 'A steep ridge crosses the map. Its one saddle lies off the direct line, on the side of a hill.',
  suiteTasks: 3,
  draw(random) {
    const [start, goal] = drawEnds(random, [5, 9], [-4.5, -0.5]);
    const saddle = { ...at(0, random.uniform(3.5, 5.5)), zM: random.uniform(0.15, 0.25) };
    const [entry, exit] = [-1, 1].map((side) => ({ ...at(side * 2.2, saddle.yM), zM: 0 }));
    const floorM = 1.5;
    const shoulderM = (random.uniform(3.44, 4.12) - floorM) / 2;
    const crest = drawCrest(random, saddle, random.uniform(0.57, 0.77));
    return {
      route: [start, at(entry.xM, entry.yM), at(exit.xM, exit.yM), goal],
      features: [
        { kind: 'band', path: crest, widthM: 0.5, shoulderM: 0.5 },
        { kind: 'band', path: [entry, saddle, exit], widthM: floorM, shoulderM },
        { kind: 'hill', ...at(0, saddle.yM + 2.5), radiusM: 5, heightM: random.uniform(0.35, 0.55) },
      ],
    };
  },
};

export const NARROW_PASSAGE: TerrainClass = {
  id: 'narrow-passage',
  name: 'Narrow passage',
  summary: 'A shelf of rock crosses the map, and one slot leads through it.',
  suiteTasks: 1,
  draw(random) {
    const [start, goal] = drawEnds(random, [6.5, 9], [-3.5, -0.5]);
    const middle = at(0, random.uniform(2.5, 4.5));
    const shelfM = random.uniform(3, 4.5);
    const slantRad = random.uniform(-0.35, 0.35);
    const mouths = [-1, 1].map((side) => pointAlong(middle, slantRad, side * (shelfM / 2 + 1.8)));
    return {
      route: [start, ...mouths, goal],
      features: [
        { kind: 'band', path: drawCrest(random, middle, 0.65), widthM: shelfM, shoulderM: 0.25 },
        { kind: 'band', path: mouths.map((mouth) => ({ ...mouth, zM: 0 })), widthM: 1.45, shoulderM: 0.15 },
      ],
    };
  },
};
