import { toRad } from '#app/geometry/angles.ts';
import { pointAlong, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { createRandom, type Random } from '#app/random.ts';
import { createHeightGrid, heightAt, type HeightGrid } from '#app/terrain/heightGrid.ts';
import { groundOf, type Ground } from '#simulator/physics/ground.ts';
import { addBump, addHill } from '#simulator/terrain/shapes.ts';
import { levelGround, SURFACE_CELL_M } from '#simulator/terrain/surface.ts';

/** One walk to one goal. */
export interface Trial {
  ground: Ground;
  pose: Pose;
  goal: MapPoint;
  seed: number;
}

export interface Course {
  /** From the easiest to the hardest, in the unit that ends the course's name. */
  levels: number[];
  /** The ground's height at a distance east of the start line. */
  surface(level: number, seed: number): (aheadM: number, yM: number) => number;
}

const SHAPE = { width: 180, height: 120, cellM: SURFACE_CELL_M };
const START = { xM: 1.5, yM: 3 };
const GOAL_AHEAD_M = 5;
const STEP_AHEAD_M = 2;
const RAMP = { aheadM: 1.25, lengthM: 2.5 };
const ROUGH = { aheadM: 0.7, easeM: 0.5, latticeM: 0.2 };
/** Starts differ by up to this, so that the feet meet an edge at every point of the stride. */
const START_SPREAD = { alongM: 0.2, acrossM: 0.3, yawRad: 0.1 };

function step(sign: number, levels: number[]): Course {
  return { levels, surface: (heightM) => (aheadM) => (aheadM > STEP_AHEAD_M ? sign * heightM : 0) };
}

function ramp(sign: number): Course {
  return {
    levels: [10, 15, 20, 25, 30, 35, 40],
    surface: (slopeDeg) => (aheadM) =>
      sign * Math.tan(toRad(slopeDeg)) * clamp(aheadM - RAMP.aheadM, 0, RAMP.lengthM),
  };
}

/** Single steps met head-on, ramps, and uniform random heights of a given peak-to-peak range. */
export const COURSES = {
  stepUpM: step(1, [0.06, 0.09, 0.12, 0.15, 0.18, 0.21, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5]),
  stepDownM: step(-1, [0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7]),
  slopeUpDeg: ramp(1),
  slopeDownDeg: ramp(-1),
  roughnessM: {
    levels: [0.08, 0.12, 0.16, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6, 0.7],
    surface(rangeM, seed) {
      const random = createRandom(seed);
      const cells = Math.ceil((SHAPE.width * SHAPE.cellM) / ROUGH.latticeM);
      const shape = { width: cells, height: cells, cellM: ROUGH.latticeM };
      const lattice = createHeightGrid(shape, () => random.uniform(-rangeM / 2, rangeM / 2));
      return (aheadM, yM) =>
        clamp((aheadM - ROUGH.aheadM) / ROUGH.easeM, 0, 1) * heightAt(lattice, aheadM, yM);
    },
  },
} satisfies Record<string, Course>;

export type CourseName = keyof typeof COURSES;

export function courseTrial(course: Course, level: number, seed: number): Trial {
  const surface = course.surface(level, seed);
  const random = createRandom(seed, 1);
  const spread = (most: number): number => random.uniform(-most, most);
  const start = { xM: START.xM + spread(START_SPREAD.alongM), yM: START.yM + spread(START_SPREAD.acrossM) };
  return {
    ground: groundOf(createHeightGrid(SHAPE, (xM, yM) => surface(xM - START.xM, yM))),
    pose: { ...start, yawRad: spread(START_SPREAD.yawRad) },
    goal: pointAlong(start, 0, GOAL_AHEAD_M),
    seed,
  };
}

const HILLS = { sideM: 24, perM2: 0.05, heightM: 0.45, radiusM: [2, 3.5] } as const;
const BUMPS = { perM2: 3, heightM: [0.055, 0.16], radiusM: [0.3, 0.6] } as const;
const HILLS_GOAL_M = [1.5, 7] as const;

export function bumpyHills(random: Random): HeightGrid {
  const grid = levelGround(HILLS.sideM);
  const anywhere = (): MapPoint => ({
    xM: random.uniform(0, HILLS.sideM),
    yM: random.uniform(0, HILLS.sideM),
  });
  for (let hill = 0; hill < HILLS.perM2 * HILLS.sideM ** 2; hill++) {
    addHill(grid, { ...anywhere(), radiusM: random.uniform(...HILLS.radiusM), heightM: HILLS.heightM });
  }
  for (let bump = 0; bump < BUMPS.perM2 * HILLS.sideM ** 2; bump++) {
    addBump(grid, {
      ...anywhere(),
      radiusM: random.uniform(...BUMPS.radiusM),
      heightM: random.uniform(...BUMPS.heightM),
    });
  }
  return grid;
}

/** Goals in every direction, from starts that face any way. */
export function bumpyHillTrials(count: number, seed: number): Trial[] {
  const random = createRandom(seed);
  const ground = groundOf(bumpyHills(random));
  const inside = (): number => random.uniform(HILLS_GOAL_M[1], HILLS.sideM - HILLS_GOAL_M[1]);
  return Array.from({ length: count }, (_, index) => {
    const pose = { xM: inside(), yM: inside(), yawRad: random.uniform(-Math.PI, Math.PI) };
    const goal = pointAlong(pose, random.uniform(-Math.PI, Math.PI), random.uniform(...HILLS_GOAL_M));
    return { ground, pose, goal, seed: seed + index };
  });
}
