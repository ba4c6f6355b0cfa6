import { clamp } from '#app/geometry/scalars.ts';
import { isResolved } from '#app/terrain/terrain.ts';
import type { Raster } from './sampleRaster.ts';

/** Lower steps trouble no pack, and are left as they are. */
const LOWEST_TERRACE_M = 0.04;
/** Levels in an unbroken run. Fewer may be real things, such as a wall on a floor. */
const LEAST_LEVELS = { usually: 4, ofSteepFloats: 8 };
/** A step this low beside the side of a cell is no obstacle, even if it is real. */
const GENTLE_STEP = 0.3;
const LEAST_BENDS_PER_RISE = 0.4;
const MOST_LEVELS = 30_000;
/** As a share of a step. It allows for float32. */
const LEVEL_TOLERANCE = 0.02;
/** This many passes, times the square of a step's slope, bring a lone step down to 1 in 10. */
const PASSES_PER_SLOPE2 = 40;
const PASSES = { least: 8, most: 400 };
const MOST_CELL_PASSES = 5e8;

/** The distinct heights in order; none, if they are too many to have been rounded. */
function levelsOf(elevationsM: Float64Array): Float64Array {
  const levels = new Set<number>();
  for (const elevationM of elevationsM) {
    if (!Number.isNaN(elevationM) && levels.add(elevationM).size > MOST_LEVELS) return new Float64Array();
  }
  return Float64Array.from(levels).sort();
}

/** An exact ramp also has evenly spaced levels, but its rise does not keep changing from one cell to the next. */
function isJagged({ width, elevationsM }: Raster, stepM: number): boolean {
  let rises = 0;
  let bends = 0;
  for (const stride of [1, width]) {
    for (let cell = stride; cell < elevationsM.length - stride; cell++) {
      if (stride === 1 && (cell + 1) % width < 2) continue;
      const riseM = elevationsM[cell] - elevationsM[cell - stride];
      if (Math.abs(riseM) > stepM / 2) rises++;
      if (Math.abs(elevationsM[cell + stride] - elevationsM[cell] - riseM) > stepM / 2) bends++;
    }
  }
  return bends > LEAST_BENDS_PER_RISE * rises;
}

/**
 * The step to which a source's heights were rounded, if it is high enough to matter. On fine cells, even steps
 * may be real stairs, so there they count only if the file could not have stored anything between them.
 */
export function findTerraceM(raster: Raster, metresPerStored: number, cellM: number): number | undefined {
  const levels = levelsOf(raster.elevationsM);
  const gapsM = levels.slice(1).map((levelM, below) => levelM - levels[below]);
  const stepM = gapsM.reduce((least, gapM) => Math.min(least, gapM), Infinity);
  const isStoredUnit = Math.abs(stepM / Math.abs(metresPerStored) - 1) < 1e-6;
  if (stepM < LOWEST_TERRACE_M || (isResolved(cellM) && !isStoredUnit)) return undefined;

  let run = 1;
  let longestRun = 1;
  for (const gapM of gapsM) {
    const steps = Math.round(gapM / stepM);
    if (Math.abs(gapM / stepM - steps) > LEVEL_TOLERANCE) return undefined;
    run = steps === 1 ? run + 1 : 1;
    longestRun = Math.max(longestRun, run);
  }
  const leastLevels =
    isStoredUnit || stepM < GENTLE_STEP * cellM ? LEAST_LEVELS.usually : LEAST_LEVELS.ofSteepFloats;
  return longestRun >= leastLevels && isJagged(raster, stepM) ? stepM : undefined;
}

/**
 * Relaxes terraces into the slope that they were rounded from. No height moves by more than the rounding could
 * have moved it, half a step, and a cliff keeps its height: nothing flows across one.
 */
export function smoothTerraces(raster: Raster, stepM: number, cellM: number): Float64Array {
  const { width, elevationsM: roundedM } = raster;
  const cells = roundedM.length;
  const cliffM = Math.max(1.5 * stepM, cellM);
  const wanted = clamp(PASSES_PER_SLOPE2 * (stepM / cellM) ** 2, PASSES.least, PASSES.most);
  const passes = Math.min(wanted, MOST_CELL_PASSES / cells);
  let [nowM, nextM] = [roundedM.slice(), new Float64Array(cells)];

  const pull = (cell: number, other: number): number => {
    const riseM = roundedM[other] - roundedM[cell];
    if (Number.isNaN(riseM)) return 0;
    return nowM[other] - nowM[cell] - (Math.abs(riseM) > cliffM ? riseM : 0);
  };
  for (let pass = 0; pass < passes; pass++) {
    for (let first = 0; first < cells; first += width) {
      for (let cell = first; cell < first + width; cell++) {
        const pullM =
          (cell > first ? pull(cell, cell - 1) : 0) +
          (cell < first + width - 1 ? pull(cell, cell + 1) : 0) +
          (first > 0 ? pull(cell, cell - width) : 0) +
          (first + width < cells ? pull(cell, cell + width) : 0);
        nextM[cell] = clamp(nowM[cell] + pullM / 5, roundedM[cell] - stepM / 2, roundedM[cell] + stepM / 2);
      }
    }
    [nowM, nextM] = [nextM, nowM];
  }
  return nowM;
}
