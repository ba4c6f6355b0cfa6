import { expect } from 'vitest';
import { toDeg } from '#app/geometry/angles.ts';
import { distanceM, pointAlong, type MapPoint } from '#app/geometry/frames.ts';
import { heightAt, type HeightGrid } from '#app/terrain/heightGrid.ts';
import { between } from '../paths.ts';

const AROUND_RAD = Array.from({ length: 8 }, (_, step) => (step * Math.PI) / 4);

export function heightOf(grid: HeightGrid, { xM, yM }: MapPoint): number {
  return heightAt(grid, xM, yM);
}

export function pointsAlong(path: MapPoint[], spacingM = 0.1): MapPoint[] {
  return path.slice(1).flatMap((to, leg) => {
    const steps = Math.ceil(distanceM(path[leg], to) / spacingM);
    return Array.from({ length: steps + 1 }, (_, step) => between(path[leg], to, step / steps));
  });
}

/** The largest step between two points 0.2 m apart, and the steepest slope over 0.4 m, within a radius of some points. */
export function worstGround(grid: HeightGrid, centres: MapPoint[], radiusM: number) {
  let stepM = 0;
  let slopeDeg = 0;
  for (const centre of centres) {
    for (const point of [centre, ...AROUND_RAD.map((yawRad) => pointAlong(centre, yawRad, radiusM - 0.2))]) {
      const risesM = [0, 2, 4, 6].map(
        (step) => heightOf(grid, pointAlong(point, AROUND_RAD[step], 0.2)) - heightOf(grid, point),
      );
      stepM = Math.max(stepM, ...risesM.map(Math.abs));
      const grade = Math.hypot(risesM[0] - risesM[2], risesM[1] - risesM[3]) / 0.4;
      slopeDeg = Math.max(slopeDeg, toDeg(Math.atan(grade)));
    }
  }
  return { stepM, slopeDeg };
}

export function expectWithin(value: number, low: number, high: number) {
  expect(value).toBeGreaterThanOrEqual(low);
  expect(value).toBeLessThanOrEqual(high);
}

export function rootMeanSquare(values: ArrayLike<number>): number {
  return Math.sqrt(Array.from(values).reduce((sum, value) => sum + value * value, 0) / values.length);
}
