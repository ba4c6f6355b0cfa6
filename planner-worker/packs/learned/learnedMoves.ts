import type { GridShape } from '#app/terrain/heightGrid.ts';
import { createCosts, MOVE_SIZE, type MovePredictor } from '../moves.ts';
import type { Model } from './model.ts';
import {
  GROUND_FEATURES,
  middleCell,
  MOVE_INPUTS,
  MOVE_TILE_CELLS,
  MOVE_REACH_CELLS,
  writeMoveInputs,
} from './moveFeatures.ts';
import { cutWindow, withHalo, type Raster } from './tiles.ts';

/** The head's layers then stay in the processor's cache. */
const BATCH_SIZE = 1024;
/** 40 MB: a few planning windows, and not the whole of a large map. */
const MOST_TILES = 128;
const TILE_PLANE = MOVE_TILE_CELLS ** 2;

export interface MoveModels {
  /** From a tile of terrain to each of its cells' features. */
  extractor: Model;
  /** From a cell's features and a move to its energy, time and risk. */
  head: Model;
  /** Brings the network's level walk to the pack's energy model, which a refit may change. */
  energyScale: number;
}

/** Motion costs from a network. Each part of the map passes the extractor once, when a move first lies on it. */
export function learnedMoves(
  { extractor, head, energyScale }: MoveModels,
  terrain: Raster,
  { cellM, firstColumn = 0, firstRow = 0 }: Omit<GridShape, 'width' | 'height'>,
): MovePredictor {
  const tiles = new Map<number, Float32Array>();

  /** With each cell's features side by side. */
  async function extract(key: number, tileColumn: number, tileRow: number): Promise<Float32Array> {
    const side = MOVE_TILE_CELLS;
    const window = withHalo(
      { column: tileColumn * side, row: tileRow * side, columns: side, rows: side },
      MOVE_REACH_CELLS,
    );
    const { features } = await extractor({ image: cutWindow(terrain, window) });
    const tile = new Float32Array(features.length);
    for (let channel = 0, from = 0; channel < GROUND_FEATURES; channel++) {
      for (let cell = 0; cell < TILE_PLANE; cell++) tile[cell * GROUND_FEATURES + channel] = features[from++];
    }
    if (tiles.size === MOST_TILES) tiles.delete([...tiles.keys()][0]);
    tiles.set(key, tile);
    return tile;
  }

  return async (moves) => {
    const count = moves.length / MOVE_SIZE;
    const costs = createCosts(count);
    for (let first = 0; first < count; first += BATCH_SIZE) {
      const rows = Math.min(BATCH_SIZE, count - first);
      const ground = new Float32Array(rows * GROUND_FEATURES);
      const move = new Float32Array(rows * MOVE_INPUTS);
      for (let row = 0; row < rows; row++) {
        const x = middleCell(moves, first + row, 0, cellM) - firstColumn;
        const y = middleCell(moves, first + row, 1, cellM) - firstRow;
        const tileColumn = Math.floor(x / MOVE_TILE_CELLS);
        const tileRow = Math.floor(y / MOVE_TILE_CELLS);
        const key = tileRow * 2 ** 15 + tileColumn;
        const tile = tiles.get(key) ?? (await extract(key, tileColumn, tileRow));
        const at =
          ((y - tileRow * MOVE_TILE_CELLS) * MOVE_TILE_CELLS + x - tileColumn * MOVE_TILE_CELLS) *
          GROUND_FEATURES;
        for (let channel = 0; channel < GROUND_FEATURES; channel++)
          ground[row * GROUND_FEATURES + channel] = tile[at + channel];
        writeMoveInputs(moves, first + row, cellM, move, row);
      }
      const { energyJ, timeS, risk } = await head({ ground, move });
      for (let row = 0; row < rows; row++) costs.energyJ[first + row] = energyScale * energyJ[row];
      costs.timeS.set(timeS, first);
      costs.risk.set(risk, first);
    }
    return costs;
  };
}
