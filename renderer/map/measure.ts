import { bearingRad, distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { lerp } from '#app/geometry/scalars.ts';
import { heightAt, type HeightGrid } from '#app/terrain/heightGrid.ts';

const MOST_SAMPLES_PER_LEG = 2000;

/** Heights are NaN where the line meets unknown ground. */
export interface Measurement {
  mapM: number;
  groundM: number;
  /** From the first point to the last. */
  riseM: number;
  /** Of the last leg. */
  yawRad: number;
}

function groundLengthM(grid: HeightGrid, from: MapPoint, to: MapPoint): number {
  const runM = distanceM(from, to);
  const steps = Math.min(Math.ceil(runM / grid.cellM), MOST_SAMPLES_PER_LEG);
  const zM = (step: number): number =>
    heightAt(grid, lerp(from.xM, to.xM, step / steps), lerp(from.yM, to.yM, step / steps));
  let lengthM = 0;
  for (let step = 0; step < steps; step++) lengthM += Math.hypot(runM / steps, zM(step + 1) - zM(step));
  return lengthM;
}

/** Along straight legs through the points. Nothing, for fewer than two. */
export function measure(grid: HeightGrid, points: MapPoint[]): Measurement | undefined {
  const legs = points.slice(1).map((to, index) => [points[index], to] as const);
  const last = legs.at(-1);
  if (!last) return undefined;
  return {
    mapM: legs.reduce((sumM, leg) => sumM + distanceM(...leg), 0),
    groundM: legs.reduce((sumM, leg) => sumM + groundLengthM(grid, ...leg), 0),
    riseM: heightAt(grid, last[1].xM, last[1].yM) - heightAt(grid, points[0].xM, points[0].yM),
    yawRad: bearingRad(...last),
  };
}
