import type { MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { LAYER, LAYER_COUNT, type TerrainLayers } from './terrainLayers.ts';

/** The channels of a patch, in order. Unknown ground is 0 in all of them. */
export const PATCH_CHANNEL = { height: 0, along: 1, across: 2, nonplanarity: 3, edge: 4, known: 5 } as const;
export const PATCH_CHANNELS = 6;

const MOST_HEIGHT_M = 2.5;

/** A grid of samples, as [rows, columns]. Rows run ahead, and columns from right to left. */
export interface PatchShape {
  rows: number;
  columns: number;
  spacingM: number;
}

/** Where a patch lies. */
export interface PatchView {
  origin: MapPoint;
  yawRad: number;
  /** How far ahead of the origin the first row is. */
  firstM: number;
  /** The height that counts as 0. */
  datumM: number;
  /** Swaps left and right, which doubles a training set. */
  isMirrored?: boolean;
}

/** The ground's height at a point, or 0 where it is unknown. */
export function datumAt(layers: TerrainLayers, { xM, yM }: MapPoint): number {
  return layers.values[cellAt(layers, xM, yM) * LAYER_COUNT + LAYER.heightM] || 0;
}

/** Writes the first `rowCount` rows of a patch at `at`, channel by channel, into storage that holds zeros. */
export function samplePatch(
  { width, height, cellM, firstColumn = 0, firstRow = 0, values }: TerrainLayers,
  { rows, columns, spacingM }: PatchShape,
  { origin, yawRad, firstM, datumM, isMirrored }: PatchView,
  out: Float32Array,
  at: number,
  rowCount = rows,
): void {
  const aheadX = Math.cos(yawRad);
  const aheadY = Math.sin(yawRad);
  const leftX = isMirrored ? aheadY : -aheadY;
  const leftY = isMirrored ? -aheadX : aheadX;
  const plane = rows * columns;
  const rightmostM = (-spacingM * (columns - 1)) / 2;
  const cellsPerM = 1 / cellM;

  for (let row = 0; row < rowCount; row++) {
    const aheadM = firstM + row * spacingM;
    for (let column = 0, sample = at + row * columns; column < columns; column++, sample++) {
      const leftM = rightmostM + column * spacingM;
      const x = Math.floor((origin.xM + aheadM * aheadX + leftM * leftX) * cellsPerM) - firstColumn;
      const y = Math.floor((origin.yM + aheadM * aheadY + leftM * leftY) * cellsPerM) - firstRow;
      if (x < 0 || x >= width || y < 0 || y >= height) continue;
      const cell = (y * width + x) * LAYER_COUNT;
      const heightM = values[cell + LAYER.heightM];
      if (Number.isNaN(heightM)) continue;
      const east = values[cell + LAYER.slopeEast];
      const north = values[cell + LAYER.slopeNorth];
      out[sample + PATCH_CHANNEL.height * plane] = clamp(heightM - datumM, -MOST_HEIGHT_M, MOST_HEIGHT_M);
      out[sample + PATCH_CHANNEL.along * plane] = east * aheadX + north * aheadY;
      out[sample + PATCH_CHANNEL.across * plane] = east * leftX + north * leftY;
      out[sample + PATCH_CHANNEL.nonplanarity * plane] = values[cell + LAYER.nonplanarity];
      out[sample + PATCH_CHANNEL.edge * plane] = values[cell + LAYER.edge];
      out[sample + PATCH_CHANNEL.known * plane] = 1;
    }
  }
}
