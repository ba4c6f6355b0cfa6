import type { Affine, CellWindow } from './dem.ts';

/** What a file says of its coordinates. Each part is absent where it is silent. */
export interface Crs {
  /** A PROJ string or WKT. A local grid has none. */
  definition?: string;
  metresPerLocalUnit?: number;
  metresPerHeightUnit?: number;
  /** The file calls its coordinates longitude and latitude, but names no body. */
  isDegrees?: boolean;
}

/** What a file says of its values: a height is `value * scale + offset` units. */
export interface HeightCoding {
  scale?: number;
  offset?: number;
  unitName?: string;
  noData?: number;
  /** Set where the values mean nothing without a scale: "grey levels". */
  bareLevels?: string;
}

/** What a raster is opened for. Surfaces may have a palette or several bands, which in a DEM betray a picture. */
export type Contents = 'heights' | 'surfaces';

/** What each format's reader gives: the file's own account of itself, with nothing assumed or converted. */
export interface StoredRaster {
  width: number;
  height: number;
  affine?: Affine;
  crs: Crs;
  coding: HeightCoding;
  /** A new array of stored values, row by row. NaN where the format's own mask hides a cell. */
  read(window: CellWindow): Promise<Float64Array>;
  /** Only where there are several. A band's name may be empty. */
  bands?: { names: string[]; read(window: CellWindow): Promise<Float64Array[]> };
}

export type RasterHeader = Omit<StoredRaster, 'read' | 'bands'>;

/** Fills a window from a function of each cell's index in the whole raster. */
export function fillWindow(
  window: CellWindow,
  rasterWidth: number,
  valueAt: (cell: number) => number,
): Float64Array {
  const values = new Float64Array(window.width * window.height);
  for (let row = 0, index = 0; row < window.height; row++) {
    const first = (window.row + row) * rasterWidth + window.column;
    for (let cell = first; cell < first + window.width; cell++) values[index++] = valueAt(cell);
  }
  return values;
}

/** The `read` of a format that has to be parsed whole. */
export function readFromMemory(values: ArrayLike<number>, width: number): StoredRaster['read'] {
  return (window) => Promise.resolve(fillWindow(window, width, (cell) => values[cell]));
}
