import { MAX_LAMBDA } from '#app/mission/mission.ts';
import type { FrontierPoint, RouteTotals } from '#app/planner/plan.ts';

/** Stands in for 0, so that among the paths of least base cost the one of least energy is found. */
const LEAST_LAMBDA = 1e-6;
/** A path must beat its neighbours by this share of its cost to be a new point, and not rounding. */
const TOLERANCE = 1e-9;

/** The two terms of the cost, `baseS + λ energyS`. */
export interface Terms {
  baseS: number;
  energyS: number;
}

type Point = FrontierPoint & Terms;

/** The λ at which two paths cost the same. */
function breakEven(faster: Point, thriftier: Point): number {
  return (thriftier.baseS - faster.baseS) / (faster.energyS - thriftier.energyS);
}

function costAt(lambda: number, { baseS, energyS }: Terms): number {
  return baseS + lambda * energyS;
}

/** Gives each point a λ well inside the range in which it is the cheapest, so that choosing it is robust. */
function publish(points: Point[]): FrontierPoint[] {
  return points.map((point, index) => {
    const { lengthM, timeS, energyJ } = point;
    if (index === 0) return { lambda: 0, lengthM, timeS, energyJ };
    const from = breakEven(points[index - 1], point);
    const to = index + 1 < points.length ? breakEven(point, points[index + 1]) : 3 * from;
    return { lambda: Math.min((from + to) / 2, MAX_LAMBDA), lengthM, timeS, energyJ };
  });
}

/**
 * Every supported point of base cost against energy. Between two known points, it solves at the λ where they
 * cost the same: either a path beats both, or nothing lies between them. The widest gap goes first, so the
 * outline comes early. Yields all the points known, by rising λ, after each solve.
 */
export function* supportedPoints(
  cheapestAt: (lambda: number) => RouteTotals & Terms,
): Generator<FrontierPoint[]> {
  const solve = (lambda: number): Point => ({ lambda, ...cheapestAt(lambda) });
  const isBetter = (found: Point, than: Point): boolean =>
    costAt(found.lambda, found) < costAt(found.lambda, than) * (1 - TOLERANCE);

  const fastest = solve(LEAST_LAMBDA);
  yield publish([fastest]);
  const thriftiest = solve(MAX_LAMBDA);
  if (!isBetter(thriftiest, fastest) || thriftiest.baseS <= fastest.baseS) return;

  const points = [fastest, thriftiest];
  const gaps = [[fastest, thriftiest]];
  const area = ([a, b]: Point[]): number => (b.baseS - a.baseS) * (a.energyS - b.energyS);
  yield publish(points);
  for (let gap = gaps.pop(); gap; gap = gaps.sort((a, b) => area(a) - area(b)).pop()) {
    const [faster, thriftier] = gap;
    const found = solve(breakEven(faster, thriftier));
    if (isBetter(found, faster) && area([faster, found]) > 0 && area([found, thriftier]) > 0) {
      points.splice(points.indexOf(thriftier), 0, found);
      gaps.push([faster, found], [found, thriftier]);
    }
    yield publish(points);
  }
}
