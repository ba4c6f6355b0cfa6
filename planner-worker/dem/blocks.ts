import { LRUCache } from 'lru-cache';
import type { CellWindow } from './dem.ts';

/** For the decoded blocks of all open files together. */
export const BLOCK_BUDGET_BYTES = 256e6;
/** What the cache itself spends on a block. */
const ENTRY_BYTES = 300;

export type Samples =
  Float64Array | Float32Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

/** One array for each band, row by row at the block's full width. None, where the file leaves the block out. */
export type Block = Samples[];

/** A raster that is stored, or made, in equal blocks. */
export interface BlockGrid {
  blockWidth: number;
  blockHeight: number;
  blockAt: (across: number, down: number) => Promise<Block>;
}

const cache = new LRUCache<string, Block>({
  maxSize: BLOCK_BUDGET_BYTES,
  sizeCalculation: (bands) => bands.reduce((sum, { byteLength }) => sum + byteLength, ENTRY_BYTES),
});
let gridCount = 0;

/** Keeps the blocks that were used last, so that neighbouring windows decode those between them once. */
export function remembering(grid: BlockGrid): BlockGrid {
  const id = gridCount++;
  return {
    ...grid,
    async blockAt(across, down) {
      const key = `${id} ${across} ${down}`;
      const block = cache.get(key) ?? (await grid.blockAt(across, down));
      cache.set(key, block);
      return block;
    },
  };
}

/** Copies a window into one array for each band, a block at a time. Where a block is left out, they stay as given. */
export async function copyWindow(grid: BlockGrid, window: CellWindow, bands: Samples[]): Promise<void> {
  const { blockWidth, blockHeight } = grid;
  const [endColumn, endRow] = [window.column + window.width, window.row + window.height];
  for (let down = Math.floor(window.row / blockHeight); down * blockHeight < endRow; down++) {
    for (let across = Math.floor(window.column / blockWidth); across * blockWidth < endColumn; across++) {
      const block = await grid.blockAt(across, down);
      const [left, top] = [across * blockWidth, down * blockHeight];
      const column = Math.max(left, window.column);
      const run = Math.min(left + blockWidth, endColumn) - column;
      for (let band = 0; band < Math.min(block.length, bands.length); band++) {
        for (let row = Math.max(top, window.row); row < Math.min(top + blockHeight, endRow); row++) {
          const from = (row - top) * blockWidth + column - left;
          const to = (row - window.row) * window.width + column - window.column;
          bands[band].set(block[band].subarray(from, from + run), to);
        }
      }
    }
  }
}
