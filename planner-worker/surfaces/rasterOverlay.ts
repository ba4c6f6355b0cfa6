import { reprojection } from '#app/geometry/crs.ts';
import { mapToDem, type DemPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import type { SurfaceFile } from '#app/mission/surfaceLayers.ts';
import { CLASS_COUNT } from '#app/terrain/surfaces.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { demToRaster, determinant, rasterToDem, type Affine, type CellWindow } from '../dem/dem.ts';
import { readRaster } from '../dem/readers/readRaster.ts';
import { withSidecars } from '../dem/sidecars.ts';
import type { StoredRaster } from '../dem/storedRaster.ts';
import { emptyOverlay, writeShares, type Overlay } from './layering.ts';
import { refuseSurfaces } from './labels.ts';
import { sharesOfBands } from './rasterShares.ts';

/** A finer raster is averaged over up to this many samples along each side of a planning cell. */
const MOST_SAMPLES = 5;
const MAX_WINDOW_CELLS = 3e7;
/** How far the proportions of a raster without a place may be from the map's. */
const ASPECT_TOLERANCE = 0.02;

/** A raster that does not say where it lies covers the map, first row north. */
function stretchedOver(terrain: Terrain, path: string, { width, height }: StoredRaster): Affine {
  const aspect = (width / height) * (terrain.height / terrain.width);
  if (Math.abs(aspect - 1) > ASPECT_TOLERANCE) {
    throw refuseSurfaces(
      path,
      `does not say where it lies, and its ${width} x ${height} cells do not have the map's proportions. ` +
        'Give it a world file, or save it as a GeoTIFF.',
    );
  }
  return {
    corner: { x: 0, y: height },
    columnStep: { x: width / terrain.width, y: 0 },
    rowStep: { x: 0, y: -height / terrain.height },
  };
}

/** From planning cells to the raster's, as x and y. Over a hectare a change of projection is affine to a few millimetres. */
function placeOnMap(terrain: Terrain, path: string, raster: StoredRaster): Affine {
  const { affine, crs } = raster;
  if (!affine) return stretchedOver(terrain, path, raster);
  const toOwn =
    terrain.crs && crs.definition ? reprojection(terrain.crs, crs.definition) : (point: DemPoint) => point;
  if (!toOwn)
    throw refuseSurfaces(
      path,
      "has a coordinate system that cannot be turned into the DEM's. Warp it to that.",
    );
  const { width, height, cellM, frame } = terrain;
  const [corner, east, north] = [
    [0, 0],
    [width, 0],
    [0, height],
  ].map(([x, y]) => demToRaster(affine, toOwn(mapToDem(frame, { xM: x * cellM, yM: y * cellM }))));
  return {
    corner: { x: corner.column, y: corner.row },
    columnStep: { x: (east.column - corner.column) / width, y: (east.row - corner.row) / width },
    rowStep: { x: (north.column - corner.column) / height, y: (north.row - corner.row) / height },
  };
}

/** The raster's cells that lie under the map. */
function windowUnder(terrain: Terrain, path: string, raster: StoredRaster, placed: Affine): CellWindow {
  const corners = [0, terrain.width].flatMap((x) =>
    [0, terrain.height].map((y) => rasterToDem(placed, x, y)),
  );
  const span = (values: number[], size: number): number[] =>
    [Math.floor(Math.min(...values) + 1e-6), Math.ceil(Math.max(...values) - 1e-6)].map((end) =>
      clamp(end, 0, size),
    );
  const [column, endColumn] = span(
    corners.map(({ x }) => x),
    raster.width,
  );
  const [row, endRow] = span(
    corners.map(({ y }) => y),
    raster.height,
  );
  const window = { column, row, width: endColumn - column, height: endRow - row };
  if (!(window.width > 0 && window.height > 0)) {
    throw refuseSurfaces(
      path,
      "lies nowhere on this map. Check that it has the DEM's coordinates, or says which it has.",
    );
  }
  if (window.width * window.height > MAX_WINDOW_CELLS) {
    throw refuseSurfaces(path, 'has over 30 million cells on this map. Resample it to 0.1 m first.');
  }
  return window;
}

/** A raster of classes or probabilities, on any grid, as the mean shares in each planning cell. */
export async function rasterOverlay(terrain: Terrain, file: SurfaceFile): Promise<Overlay> {
  const { path } = file;
  const raster = await withSidecars(path, await readRaster(path, 'surfaces'));
  const placed = placeOnMap(terrain, path, raster);
  const window = windowUnder(terrain, path, raster, placed);
  const source = await sharesOfBands(file, raster, window);

  const samples = clamp(Math.ceil(Math.sqrt(Math.abs(determinant(placed))) - 0.01), 1, MOST_SAMPLES);
  const overlay = emptyOverlay(terrain);
  const sums = new Float64Array(CLASS_COUNT);
  for (let cell = 0; cell < terrain.width * terrain.height; cell++) {
    sums.fill(0);
    for (let sample = 0; sample < samples * samples; sample++) {
      const { x, y } = rasterToDem(
        placed,
        (cell % terrain.width) + ((sample % samples) + 0.5) / samples,
        Math.floor(cell / terrain.width) + (Math.floor(sample / samples) + 0.5) / samples,
      );
      const column = Math.floor(x) - window.column;
      const row = Math.floor(y) - window.row;
      if (column < 0 || column >= window.width || row < 0 || row >= window.height) continue;
      const first = (row * window.width + column) * CLASS_COUNT;
      for (let index = 0; index < CLASS_COUNT; index++) sums[index] += source[first + index];
    }
    writeShares(overlay, cell, sums, 1 / (samples * samples));
  }
  return overlay;
}
