import { toRad } from '#app/geometry/angles.ts';
import { pointAlong } from '#app/geometry/frames.ts';
import type { RoundFeature } from '../features.ts';
import { drawEnds, drawRubble, pointNear, pointOnMap, scatter, wholeNumber } from '../layout.ts';
import type { TerrainClass } from '../layout.ts';
import { at, between } from '../paths.ts';

export const OPEN_ROUGH: TerrainClass = {
  id: 'open-rough',
  name: 'Open rough terrain',
  summary: 'Rolling ground and bumps that pull the robot off its heading and its speed.',
  suiteTasks: 4,
  draw(random) {
    const [start, goal] = drawEnds(random, [6, 10.5], [-2.5, 2.5]);
    const bends = [-1, 1].map((side) =>
      pointAlong(between(start, goal, 0.5 + side / 5), Math.PI / 2, side * random.uniform(2, 3)),
    );
    const route = [start, ...bends, goal];
    const drawBump = (): RoundFeature => {
      const radiusM = random.uniform(0.6, 1.3);
      const isNearLine = random.uniform() < 0.7;
      const centre = isNearLine
        ? pointNear(random, between(start, goal, random.uniform(0.2, 0.8)), 2)
        : pointOnMap(random);
      return { kind: 'bump', ...centre, radiusM, heightM: radiusM * random.uniform(0.2, 0.35) };
    };
    return {
      route,
      features: scatter(route, wholeNumber(random, [7, 18]), drawBump, 1.2),
      undulation: { amplitudeM: random.uniform(0.12, 0.35), smoothingM: 0.9 },
    };
  },
};

const CROSSING_SLOPE_RAD = toRad(28);

export const MODERATE_RISK: TerrainClass = {
  id: 'moderate-risk',
  name: 'Moderate-risk crossing',
  summary: 'Rubble rings the goal, so no route is wholly low risk.',
  suiteTasks: 2,
  draw(random, seed) {
    const centre = at(random.uniform(3.5, 5), random.uniform(-2, 2));
    const start = at(-random.uniform(8, 10.5), random.uniform(-3, 3));
    const goal = pointNear(random, centre, 0.5);
    const hollowM = random.uniform(2.8, 3.3);
    const innerM = hollowM + 0.4;
    const stones = wholeNumber(random, [190, 280]);
    const stonesPerM2 = 3.8;
    const outerM = Math.sqrt(innerM ** 2 + stones / stonesPerM2 / Math.PI);
    const features = drawRubble(random, centre, [innerM, outerM], stones);
    if (seed % 2 === 1) {
      const sideM = random.uniform(1, 1.3);
      const heightM = -sideM * Math.tan(CROSSING_SLOPE_RAD);
      features.push({ kind: 'mesa', ...centre, radiusM: hollowM, sideM, heightM });
    }
    // More undulation would tip the slope past the 30° at which the planner closes ground.
    return { route: [start, goal], features, undulation: { amplitudeM: 0.04, smoothingM: 2.5 } };
  },
};
