import { pointAlong, type MapPoint } from '#app/geometry/frames.ts';
import type { Feature } from '../features.ts';
import { drawRock, ORIGIN, pointNear, type TerrainClass } from '../layout.ts';
import { at } from '../paths.ts';

const MAJOR_M = 5.4;
const MINOR_M = 4.4;
const DEPTH_M = 0.46;

/** A point outside the rim, or with a negative `outM` inside it. The long axis lies along x. */
function besideRim(angleRad: number, outM: number): MapPoint {
  return at((MAJOR_M + outM) * Math.cos(angleRad), (MINOR_M + outM) * Math.sin(angleRad));
}

/** A ramp from the floor up to the rim. */
function exitRamp(angleRad: number, lengthM: number, widthM: number): Feature {
  const path = [
    { ...besideRim(angleRad, -lengthM), zM: -DEPTH_M },
    { ...besideRim(angleRad, 0), zM: 0 },
  ];
  return { kind: 'band', path, widthM, shoulderM: 0.2 };
}

export const BASIN_RIM: TerrainClass = {
  id: 'basin-rim',
  name: 'Basin rim',
  summary:
    'The start is in a walled basin. The near exit is steep and choked; the far one leads round the rim.',
  suiteTasks: 2,
  draw(random) {
    const start = pointNear(random, at(-2.8, -0.8), 0.7);
    const goal = pointAlong(ORIGIN, random.uniform(-0.15, 0.25), random.uniform(8, 10.5));
    const exitRad = random.uniform(1.4, 1.9);
    const nearExitRad = random.uniform(-1.2, -0.8);
    const rampM = 2.6;
    const rimSteps = 4;
    const alongRim = Array.from({ length: rimSteps }, (_, step) =>
      besideRim(exitRad * (1 - step / (rimSteps + 1)), 1.2),
    );
    const rampMiddle = besideRim(nearExitRad, -0.5);
    const stones = Array.from({ length: 3 }, () =>
      drawRock(random, pointNear(random, rampMiddle, 0.6), [0.18, 0.28], [0.1, 0.16]),
    );
    return {
      route: [start, besideRim(exitRad, -rampM - 0.5), ...alongRim, goal],
      features: [
        { kind: 'mesa', ...ORIGIN, radiusM: MAJOR_M, minorRadiusM: MINOR_M, heightM: -DEPTH_M, sideM: 0.15 },
        exitRamp(exitRad, rampM, 1.9),
        exitRamp(nearExitRad, 1, 1.3),
        ...stones,
      ],
    };
  },
};
