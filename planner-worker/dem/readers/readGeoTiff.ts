import type { GeoTIFFImage } from 'geotiff';
import { copyWindow, type BlockGrid } from '../blocks.ts';
import type { CellWindow } from '../dem.ts';
import { looksLikePicture } from '../faults.ts';
import type { Contents, HeightCoding, StoredRaster } from '../storedRaster.ts';
import { openTiffBlocks } from './tiffBlocks.ts';
import { readTiffCrs } from './tiffCrs.ts';
import { decoding, hasAlphaBand, readTiffLevels } from './tiffFile.ts';
import { readTiffAffine } from './tiffPlacement.ts';

const PALETTE = 3;

/** One band with an alpha band counts as one. */
async function countBands(image: GeoTIFFImage): Promise<number> {
  const bands = image.getSamplesPerPixel();
  return bands === 2 && (await hasAlphaBand(image)) ? 1 : bands;
}

async function checkContents(path: string, image: GeoTIFFImage, contents: Contents): Promise<void> {
  const bands = await countBands(image);
  const hasPalette = image.getFileDirectory().getValue('PhotometricInterpretation') === PALETTE;
  if (contents === 'heights' && (bands > 1 || hasPalette)) {
    const what = bands > 1 ? `has ${bands} bands` : 'has a colour palette';
    throw looksLikePicture(path, what, 'A DEM has one band of heights.');
  }
}

async function bandMetadata(image: GeoTIFFImage, band: number): Promise<Record<string, string | undefined>> {
  return ((await image.getGDALMetadata(band)) ?? {}) as Record<string, string | undefined>;
}

/** NaN where a sparse file leaves out a block. */
async function readBands(blocks: BlockGrid, window: CellWindow, count: number): Promise<Float64Array[]> {
  const { column, row, width, height } = window;
  // A header that overstates its size fails on its last cell, before the whole window is allocated.
  await copyWindow(blocks, { column: column + width - 1, row: row + height - 1, width: 1, height: 1 }, []);
  const bands = Array.from({ length: count }, () => new Float64Array(width * height).fill(NaN));
  await copyWindow(blocks, window, bands);
  return bands;
}

async function openBands(
  path: string,
  image: GeoTIFFImage,
  blocks: BlockGrid,
): Promise<StoredRaster['bands']> {
  const length = await countBands(image);
  if (length === 1) return undefined;
  const metadata = await Promise.all(Array.from({ length }, (_, band) => bandMetadata(image, band)));
  return {
    names: metadata.map(({ DESCRIPTION = '' }) => DESCRIPTION),
    read: (window) => decoding(path, () => readBands(blocks, window, length)),
  };
}

async function readCoding(image: GeoTIFFImage): Promise<HeightCoding> {
  const band = await bandMetadata(image, 0);
  return {
    scale: band.SCALE === undefined ? undefined : Number(band.SCALE),
    offset: Number(band.OFFSET ?? 0),
    unitName: band.UNITTYPE,
    noData: image.getGDALNoData() ?? undefined,
    bareLevels: image.getBitsPerSample(0) <= 8 ? '8-bit grey levels, as a hillshade would,' : undefined,
  };
}

export function readGeoTiff(path: string, contents: Contents): Promise<StoredRaster> {
  return decoding(path, async () => {
    const [{ image, mask }] = await readTiffLevels(path);
    await checkContents(path, image, contents);
    const blocks = await openTiffBlocks(path, image);
    const maskBlocks = mask && (await openTiffBlocks(path, mask));

    /** An alpha band or an internal mask hides a cell. */
    async function read(window: CellWindow): Promise<Float64Array> {
      const bands = await readBands(blocks, window, Math.min(2, image.getSamplesPerPixel()));
      const [values] = bands;
      const validity = bands.at(1) ?? (maskBlocks && (await readBands(maskBlocks, window, 1))[0]);
      for (let cell = 0; validity && cell < values.length; cell++) if (!validity[cell]) values[cell] = NaN;
      return values;
    }

    return {
      width: image.getWidth(),
      height: image.getHeight(),
      affine: await readTiffAffine(image),
      crs: readTiffCrs(image),
      coding: await readCoding(image),
      read: (window) => decoding(path, () => read(window)),
      bands: await openBands(path, image, blocks),
    };
  });
}
