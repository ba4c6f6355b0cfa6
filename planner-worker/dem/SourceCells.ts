import { clamp } from '#app/geometry/scalars.ts';
import { cellSizeM, type CellWindow, type Dem } from './dem.ts';
import type { Raster } from './sampleRaster.ts';
import { findTerraceM, smoothTerraces } from './terraces.ts';

/** A source up to this size is read once and held, at 8 bytes a cell. */
const MOST_HELD_CELLS = 2048 ** 2;
/** Smoothing draws on cells about this far away. */
const TERRACE_HALO_CELLS = 32;

/** Part of a source raster, and where it lies in the whole. */
export type Piece = Raster & CellWindow;

function within({ width, height }: Dem, window: CellWindow, halo: number): CellWindow {
  const column = clamp(window.column - halo, 0, width - 1);
  const row = clamp(window.row - halo, 0, height - 1);
  return {
    column,
    row,
    width: clamp(window.column + window.width + halo, column + 1, width) - column,
    height: clamp(window.row + window.height + halo, row + 1, height) - row,
  };
}

async function readPiece(dem: Dem, window: CellWindow): Promise<Piece> {
  return { ...window, elevationsM: await dem.readElevationsM(window) };
}

/** What a file's rounding is judged by: all of it, or the middle of a large one. */
export function sampleOf(dem: Dem): Promise<Piece> {
  const { width, height } = dem;
  const middle = { column: width >> 1, row: height >> 1, width: 0, height: 0 };
  const halo = width * height <= MOST_HELD_CELLS ? Infinity : Math.sqrt(MOST_HELD_CELLS) / 2;
  return readPiece(dem, within(dem, middle, halo));
}

/** A DEM's own cells with their terraces smoothed. A large file is read only where it is asked for. */
export class SourceCells {
  private held: Piece | undefined;

  private constructor(
    private readonly dem: Dem,
    /** The step to which the heights were rounded, if that matters. */
    readonly terraceM: number | undefined,
  ) {}

  static async open(dem: Dem): Promise<SourceCells> {
    const piece = await sampleOf(dem);
    const { x, y } = cellSizeM(dem);
    const source = new SourceCells(dem, findTerraceM(piece, dem.metresPerStored, Math.max(x, y)));
    if (piece.elevationsM.length === dem.width * dem.height) source.held = source.smoothed(piece);
    return source;
  }

  /** At least the window, as far as it lies on the raster. */
  async read(window: CellWindow): Promise<Piece> {
    const { dem, terraceM } = this;
    return (
      this.held ?? this.smoothed(await readPiece(dem, within(dem, window, terraceM ? TERRACE_HALO_CELLS : 0)))
    );
  }

  private smoothed(piece: Piece): Piece {
    const { x, y } = cellSizeM(this.dem);
    return this.terraceM
      ? { ...piece, elevationsM: smoothTerraces(piece, this.terraceM, Math.min(x, y)) }
      : piece;
  }
}
