import { shapeOf, type GridShape, type HeightGrid } from '#app/terrain/heightGrid.ts';
import { blockMax } from '../../ground/filters.ts';
import type { Surface } from '../../ground/surface.ts';

/** Where each value lies among a cell's. The height is NaN on unknown ground. */
export const LAYER = { heightM: 0, slopeEast: 1, slopeNorth: 2, nonplanarity: 3, edge: 4 } as const;
export const LAYER_COUNT = 5;

/** What the networks see of a map, with each cell's values side by side. All but the height are scaled to about 1. */
export interface TerrainLayers extends GridShape {
  values: Float32Array;
}

/** A value of this size becomes 1, and no value passes 2: a cliff must not drown out a kerb. */
const MIDDLE = { slope: 0.5, nonplanarityM: 0.03, edgeM: 0.1 };

function squashed(value: number, middle: number): number {
  return (2 * value) / (value + middle);
}

/** For each cell: how far it lies off the plane through its neighbours, and the sharpest bend along any grid line. */
function measureBends({ width, height, heightsM }: HeightGrid): {
  offPlaneM: Float32Array;
  bendM: Float32Array;
} {
  const offPlaneM = new Float32Array(heightsM.length);
  const bendM = new Float32Array(heightsM.length);
  const lines = [1, width - 1, width, width + 1];
  for (let row = 1; row < height - 1; row++) {
    for (let cell = row * width + 1; cell < (row + 1) * width - 1; cell++) {
      let sumM = 0;
      for (let line = 0; line < lines.length; line++) {
        const secondM = heightsM[cell - lines[line]] + heightsM[cell + lines[line]] - 2 * heightsM[cell] || 0;
        sumM += secondM;
        bendM[cell] = Math.max(bendM[cell], Math.abs(secondM));
      }
      offPlaneM[cell] = Math.abs(sumM) / 9;
    }
  }
  return { offPlaneM, bendM };
}

export function terrainLayers(grid: HeightGrid, { footSlope }: Pick<Surface, 'footSlope'>): TerrainLayers {
  const { heightsM } = grid;
  const bends = measureBends(grid);
  // Each cell answers for its neighbours too, so that samples two cells apart miss nothing.
  const [offPlaneM, bendM] = [blockMax(grid, bends.offPlaneM), blockMax(grid, bends.bendM)];
  const values = new Float32Array(heightsM.length * LAYER_COUNT);
  for (let cell = 0, at = 0; cell < heightsM.length; cell++, at += LAYER_COUNT) {
    const east = footSlope.east[cell];
    const north = footSlope.north[cell];
    const slopeScale = 2 / (Math.sqrt(east * east + north * north) + MIDDLE.slope);
    values[at + LAYER.heightM] = heightsM[cell];
    values[at + LAYER.slopeEast] = slopeScale * east;
    values[at + LAYER.slopeNorth] = slopeScale * north;
    values[at + LAYER.nonplanarity] = squashed(offPlaneM[cell], MIDDLE.nonplanarityM);
    values[at + LAYER.edge] = squashed(bendM[cell], MIDDLE.edgeM);
  }
  return { ...shapeOf(grid), values };
}
