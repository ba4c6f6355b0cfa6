import { pointAlong, type MapPoint } from '#app/geometry/frames.ts';
import type { Random } from '#app/random.ts';
import type { Feature } from '../features.ts';
import { anyYawRad, drawEnds, drawRock, ORIGIN, wholeNumber, type TerrainClass } from '../layout.ts';
import { at, pathThrough } from '../paths.ts';

/** A row of rocks with one gap that fits the robot, and others that nearly do. Most stand across the direct line. */
function drawRockRow(random: Random, gap: MapPoint, count: number): Feature[] {
  const inwards = -Math.sign(gap.yM);
  const outerCount = Math.round(count / 3);
  const halfGapM = random.uniform(0.62, 0.75);
  const drawSide = (side: number, rocks: number): Feature[] => {
    let edgeM = gap.yM + side * halfGapM;
    return Array.from({ length: rocks }, () => {
      const rock = drawRock(random, ORIGIN, [0.44, 0.54], [0.4, 0.6]);
      const centre = at(gap.xM + random.uniform(-0.25, 0.25), edgeM + side * rock.radiusM);
      edgeM += side * (2 * rock.radiusM + random.uniform(-0.3, 0.1));
      return { ...rock, ...centre };
    });
  };
  return [...drawSide(inwards, count - outerCount), ...drawSide(-inwards, outerCount)];
}

export const RUBBLE_GAPS: TerrainClass = {
  id: 'rubble-gaps',
  name: 'Rubble gaps',
  summary: 'Two rows of blocks on broken ground, where few gaps fit the robot.',
  suiteTasks: 4,
  draw(random) {
    const [start, goal] = drawEnds(random, [5.8, 8.5], [-0.6, 0.6]);
    const gaps = [-1, 1].map((side) => at(side * random.uniform(1.9, 2.5), side * random.uniform(1.8, 2.8)));
    const rocks = wholeNumber(random, [19, 40]);
    const firstRow = Math.floor(rocks / 2);
    return {
      route: [start, ...pathThrough(gaps, 1.3), goal],
      features: [
        { kind: 'roughness', ...ORIGIN, radiusM: 5, peakToPeakM: random.uniform(0.1, 0.15) },
        ...drawRockRow(random, gaps[0], firstRow),
        ...drawRockRow(random, gaps[1], rocks - firstRow),
      ],
    };
  },
};

const ROCKS_PER_CLUSTER = 6;
/** From a cluster's centre to those of its rocks, at most. */
const CLUSTER_SPREAD_M = 1.15;

function drawCluster(random: Random, centre: MapPoint): Feature[] {
  const firstRad = anyYawRad(random);
  return Array.from({ length: ROCKS_PER_CLUSTER }, (_, rock) => {
    const yawRad = firstRad + (2 * Math.PI * rock) / ROCKS_PER_CLUSTER;
    const spot = pointAlong(centre, yawRad, CLUSTER_SPREAD_M * random.uniform(0.75, 1));
    return drawRock(random, spot, [0.54, 1.02], [0.45, 0.85]);
  });
}

export const ROCK_CLUSTERS: TerrainClass = {
  id: 'rock-clusters',
  name: 'Rock-cluster detours',
  summary: 'Three heaps of boulders, to be passed on one side and then the other.',
  suiteTasks: 2,
  draw(random) {
    const [start, goal] = drawEnds(random, [10, 11], [-0.5, 0.5]);
    const centres = [-1, 0, 1].map((place) => {
      const side = place === 0 ? 1 : -1;
      return at(place * random.uniform(5.7, 6.3), side * random.uniform(0.5, 1.1));
    });
    const passM = 2.9;
    const passes = centres.flatMap(({ xM, yM }) =>
      [-1, 1].map((aheadM) => at(xM + aheadM, yM - Math.sign(yM) * passM)),
    );
    return {
      route: [start, ...passes, goal],
      features: centres.flatMap((centre) => drawCluster(random, centre)),
    };
  },
};
