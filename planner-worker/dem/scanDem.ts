import { elevationRange, type CellWindow, type Dem } from './dem.ts';
import type { Piece } from './SourceCells.ts';

const PIECE_CELLS = 2 ** 20;

/** Shows every cell of a DEM to `visit` once, a piece at a time, and gives the range of them all. */
export async function scanDem(
  dem: Pick<Dem, 'width' | 'height'> & { readElevationsM(window: CellWindow): Promise<Float64Array> },
  visit: (piece: Piece) => void,
): Promise<ReturnType<typeof elevationRange>> {
  const all = { min: Infinity, max: -Infinity, noDataCells: 0 };
  // Whole rows where they fit, which is the order that files are stored in.
  const rows = Math.ceil(PIECE_CELLS / dem.width);
  for (let row = 0; row < dem.height; row += rows) {
    for (let column = 0; column < dem.width; column += PIECE_CELLS) {
      const width = Math.min(PIECE_CELLS, dem.width - column);
      const window = { column, row, width, height: Math.min(rows, dem.height - row) };
      const elevationsM = await dem.readElevationsM(window);
      const { min, max, noDataCells } = elevationRange(elevationsM);
      all.min = Math.min(all.min, min);
      all.max = Math.max(all.max, max);
      all.noDataCells += noDataCells;
      visit({ ...window, elevationsM });
    }
  }
  return all;
}
