import { RGBAFormat, type DataTexture } from 'three';
import {
  cellAt,
  cellCentre,
  createHeightGrid,
  heightAt,
  type GridShape,
  type HeightGrid,
} from '#app/terrain/heightGrid.ts';
import { dataTexture } from '../scene/dataTexture.ts';

/** With each cell further into a hole, this share is left of what its edge knows and the backdrop does not. */
const FADE_PER_CELL = 0.9;

/** A texture, and where its texels lie on the map. */
export interface Sheet {
  shape: GridShape;
  texture: DataTexture;
  dispose(): void;
}

/** Each texel has the gradient east and north, the height, and 1 on unknown ground. */
export interface GroundTile extends Sheet {
  known: HeightGrid;
  /** Without holes, so that unknown ground can be drawn and picked. */
  bridged: HeightGrid;
}

/** As `heightAt`, but a hole is no larger than its own cells. */
export function knownHeightAt(grid: HeightGrid, xM: number, yM: number): number {
  const heightM = heightAt(grid, xM, yM);
  return Number.isNaN(heightM) ? (grid.heightsM[cellAt(grid, xM, yM)] ?? NaN) : heightM;
}

export function resampled(grid: HeightGrid, shape: GridShape): HeightGrid {
  return createHeightGrid(shape, (xM, yM) => knownHeightAt(grid, xM, yM));
}

/** Spreads known heights into the holes, nearest first. With a backdrop they fade into it, so that tiles agree there. */
function bridge(known: HeightGrid, backdrop?: HeightGrid): HeightGrid {
  if (!known.heightsM.includes(NaN)) return known;
  const { width } = known;
  const backdropM = known.heightsM.map((_, cell) => {
    const { xM, yM } = cellCentre(known, cell);
    return backdrop ? heightAt(backdrop, xM, yM) : 0;
  });
  const risesM = known.heightsM.map((heightM, cell) => heightM - backdropM[cell]);
  const queue = new Int32Array(risesM.length);
  let queued = 0;
  for (let cell = 0; cell < risesM.length; cell++) if (!Number.isNaN(risesM[cell])) queue[queued++] = cell;
  const spread = (from: number, to: number): void => {
    if (to < 0 || to >= risesM.length || !Number.isNaN(risesM[to])) return;
    risesM[to] = risesM[from] * (backdrop ? FADE_PER_CELL : 1);
    queue[queued++] = to;
  };
  for (let next = 0; next < queued; next++) {
    const cell = queue[next];
    spread(cell, cell - width);
    spread(cell, cell + width);
    if (cell % width > 0) spread(cell, cell - 1);
    if (cell % width < width - 1) spread(cell, cell + 1);
  }
  return { ...known, heightsM: backdropM.map((heightM, cell) => heightM + (risesM[cell] || 0)) };
}

export function groundTile(known: HeightGrid, backdrop?: HeightGrid): GroundTile {
  const bridged = bridge(known, backdrop);
  const { width, height, cellM, heightsM } = bridged;
  const data = new Float32Array(4 * width * height);
  for (let row = 0, cell = 0; row < height; row++) {
    const south = row > 0 ? 1 : 0;
    const north = row < height - 1 ? 1 : 0;
    for (let column = 0; column < width; column++, cell++) {
      const west = column > 0 ? 1 : 0;
      const east = column < width - 1 ? 1 : 0;
      // "|| 0" is for a map one cell wide.
      data[4 * cell] = (heightsM[cell + east] - heightsM[cell - west]) / ((east + west) * cellM) || 0;
      data[4 * cell + 1] =
        (heightsM[cell + north * width] - heightsM[cell - south * width]) / ((north + south) * cellM) || 0;
      data[4 * cell + 2] = heightsM[cell];
      data[4 * cell + 3] = Number.isNaN(known.heightsM[cell]) ? 1 : 0;
    }
  }
  const texture = dataTexture(data, known, RGBAFormat);
  return { known, bridged, shape: known, texture, dispose: () => texture.dispose() };
}
