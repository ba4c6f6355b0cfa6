import { clamp, lerp } from '#app/geometry/scalars.ts';
import type { GridShape } from '#app/terrain/heightGrid.ts';
import { blockMax, boxSum } from '../../ground/filters.ts';

/** The two maps may lie this many cells apart, so an edge that is a little off is still the same edge. */
const SLACK_CELLS = 2;
/** A seen height takes over from the DEM's between these differences. The lidar's noise is below the first. */
const TAKEOVER = { fromM: 0.03, toM: 0.07 };

function highestNearby(shape: GridShape, heightsM: Float32Array): Float32Array {
  let highestM = heightsM;
  for (let ring = 0; ring < SLACK_CELLS; ring++) highestM = blockMax(shape, highestM);
  return highestM;
}

/** How far each of `heightsM` lies above or below everything near it in `othersM`. */
function excessM(shape: GridShape, heightsM: Float32Array, othersM: Float32Array): Float32Array {
  const topM = highestNearby(shape, othersM);
  const negatedBottomM = highestNearby(
    shape,
    othersM.map((heightM) => -heightM),
  );
  return heightsM.map((heightM, cell) => Math.max(heightM - topM[cell], -negatedBottomM[cell] - heightM));
}

/** The DEM's heights, with what was seen in their place wherever the two truly differ. NaN where either is. */
export function overrideHeights(shape: GridShape, demM: Float32Array, seenM: Float32Array): Float32Array {
  const newM = excessM(shape, seenM, demM);
  const goneM = excessM(shape, demM, seenM);
  const hidden = boxSum(
    shape,
    seenM.map((heightM) => (Number.isNaN(heightM) ? 1 : 0)),
    SLACK_CELLS,
  );
  return demM.map((heightM, cell) => {
    // What the DEM shows is gone only if it cannot be standing in a shadow nearby.
    const differenceM = hidden[cell] === 0 ? Math.max(newM[cell], goneM[cell]) : newM[cell];
    const share = clamp((differenceM - TAKEOVER.fromM) / (TAKEOVER.toM - TAKEOVER.fromM), 0, 1);
    return lerp(heightM, seenM[cell], share);
  });
}
