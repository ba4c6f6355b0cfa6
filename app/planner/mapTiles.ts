import { z } from 'zod';
import type { MapPoint } from '../geometry/frames.ts';
import { PLANNING_CELL_M, type GridShape } from '../terrain/heightGrid.ts';
import type { Terrain } from '../terrain/terrain.ts';

const TILE_CELLS = 256;
/** Level 0 has the planning grid's cells, and each level above it doubles them. Only a picture has more to show below. */
export const FINEST_LEVEL = -3;
/** Tiles begin at the centre of a planning cell, so that a mesh on them has its vertices on the heights themselves. */
const FIRST_CORNER_M = -PLANNING_CELL_M / 2;
/** Enough for a slope at the tile's very edge. */
const APRON_CELLS = 2;
/** A tile's cell may take this many source cells a side. More would be slow to read, and show nothing new. */
const MOST_SOURCE_CELLS = 8;

/** A square of the map, in which the page fetches what it draws. */
export const tileSchema = z.strictObject({
  level: z.int().min(FINEST_LEVEL).max(20),
  column: z.int().min(0),
  row: z.int().min(0),
});
export type Tile = z.output<typeof tileSchema>;

export function tileCellM(level: number): number {
  return PLANNING_CELL_M * 2 ** level;
}

export function tileSideM(level: number): number {
  return TILE_CELLS * tileCellM(level);
}

/** The south-west one. */
export function tileCorner({ level, column, row }: Tile): MapPoint {
  return { xM: FIRST_CORNER_M + column * tileSideM(level), yM: FIRST_CORNER_M + row * tileSideM(level) };
}

export function tileAt(level: number, xM: number, yM: number): Tile {
  const sideM = tileSideM(level);
  return {
    level,
    column: Math.max(0, Math.floor((xM - FIRST_CORNER_M) / sideM)),
    row: Math.max(0, Math.floor((yM - FIRST_CORNER_M) / sideM)),
  };
}

/** The tile that holds another, at a level no lower than its own. */
export function tileAbove({ level, column, row }: Tile, above: number): Tile {
  const steps = Math.max(0, above - level);
  return { level: level + steps, column: column >> steps, row: row >> steps };
}

/** The smallest that holds a whole map. */
export function rootTile({ width, height, cellM }: GridShape): Tile {
  const sideM = Math.max(width, height) * cellM - FIRST_CORNER_M;
  return { level: Math.max(0, Math.ceil(Math.log2(sideM / tileSideM(0)))), column: 0, row: 0 };
}

/** A tile's cells and a few around them, as far as they lie on the map. Beside the map, it has none. */
export function tileShape(map: GridShape, { level, column, row }: Tile): GridShape {
  const cellM = tileCellM(level);
  const apron = APRON_CELLS + Math.ceil(-FIRST_CORNER_M / cellM);
  const [[firstColumn, width], [firstRow, height]] = [
    [column, map.width],
    [row, map.height],
  ].map(([index, mapCells]) => {
    const first = Math.max(0, index * TILE_CELLS - apron);
    const end = Math.max(1, Math.round((mapCells * map.cellM) / cellM));
    return [first, Math.max(0, Math.min(end, (index + 1) * TILE_CELLS + apron) - first)];
  });
  return { width, height, cellM, firstColumn, firstRow };
}

/** Whether the planner has heights for a level that a terrain's own grid lacks. */
export function hasFinerHeights({ cellM, sourceCellM }: Terrain, level: number): boolean {
  const isAffordable = level === 0 || tileCellM(level) <= MOST_SOURCE_CELLS * sourceCellM;
  return level >= 0 && tileCellM(level) < cellM && isAffordable;
}

/** Part of an orthophoto. Row 0 is the southern one, and each colour is already multiplied by its alpha. */
export interface PhotoTile extends GridShape {
  rgba: Uint8Array;
}
