import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { fromArrayBuffer, type GeoTIFFImage } from 'geotiff';
import { errorMessage, RefusalError } from '#app/refusal.ts';
import { reading } from '#simulator/node/files.ts';
import type { Dem, DemFile } from './dem.ts';
import { placeDem } from './placeDem.ts';
import { readTiffCrs } from './tiffCrs.ts';
import { readHeightScale, readTiffElevationsM } from './tiffElevations.ts';
import { readTiffAffine } from './tiffPlacement.ts';
import { readWorldFile } from './worldFile.ts';

const MAX_FILE_BYTES = 1e9;
const MAX_SOURCE_CELLS = 1e8;
/** Little- and big-endian, classic and BigTIFF. */
const SIGNATURES = ['49492a00', '4d4d002a', '49492b00', '4d4d002b'];
const PALETTE = 3;

async function readTiffBytes(path: string): Promise<ArrayBuffer> {
  const stats = await reading(path, (file) => stat(file));
  if (stats.size > MAX_FILE_BYTES) {
    throw new RefusalError(
      'map-too-large',
      `${basename(path)} is over the limit of 1 GB. Crop it to the mission's area.`,
    );
  }
  const bytes = await reading(path, (file) => readFile(file));
  if (!SIGNATURES.includes(bytes.toString('hex', 0, 4))) {
    const fault = bytes.length === 0 ? 'is empty' : 'is not a GeoTIFF';
    throw new RefusalError('not-a-dem', `${basename(path)} ${fault}. Footfall reads DEMs saved as GeoTIFF.`);
  }
  return bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length);
}

function cutShort(name: string, detail: string): RefusalError {
  return new RefusalError(
    'truncated-file',
    `${name} is truncated or damaged: ${detail}. Copy or export it again.`,
  );
}

/** The library reports a damaged file by whichever error it happens to meet. */
async function decoding<Value>(name: string, decode: () => Promise<Value>): Promise<Value> {
  try {
    return await decode();
  } catch (error) {
    if (error instanceof RefusalError) throw error;
    if (/compression|predictor|unsupported/i.test(errorMessage(error))) {
      const advice = 'Export it again with DEFLATE or LZW compression';
      throw new RefusalError(
        'unsupported-dem',
        `${name} cannot be decoded (${errorMessage(error)}). ${advice}.`,
      );
    }
    throw cutShort(name, 'its contents do not match its header');
  }
}

async function checkImage(name: string, image: GeoTIFFImage, fileBytes: number): Promise<void> {
  const tags = image.getFileDirectory();
  const bands = image.getSamplesPerPixel();
  const hasAlpha = bands === 2 && [1, 2].includes(Number((await tags.loadValue('ExtraSamples'))?.[0]));
  if ((bands > 1 && !hasAlpha) || tags.getValue('PhotometricInterpretation') === PALETTE) {
    const what = bands > 1 ? `has ${bands} bands` : 'has a colour palette';
    throw new RefusalError('not-a-dem', `${name} ${what}, like a picture. A DEM has one band of heights.`);
  }
  const cells = image.getWidth() * image.getHeight();
  if (!(cells > 0)) throw cutShort(name, 'it gives no size');
  if (Math.max(cells, image.getTileWidth() * image.getTileHeight()) > MAX_SOURCE_CELLS) {
    const size = `${image.getWidth()} x ${image.getHeight()} cells`;
    throw new RefusalError('map-too-large', `${name} has ${size}; the limit is 100 million. Crop it first.`);
  }
  const offsets = await tags.loadValue(image.isTiled ? 'TileOffsets' : 'StripOffsets');
  const lengths = await tags.loadValue(image.isTiled ? 'TileByteCounts' : 'StripByteCounts');
  if (!offsets || !lengths) throw cutShort(name, 'it does not say where its heights are');
  const end = Array.from(offsets).reduce((last, offset, block) => Math.max(last, offset + lengths[block]), 0);
  if (end > fileBytes) throw cutShort(name, `it ends after ${fileBytes} of ${end} bytes`);
}

export async function openGeoTiff(file: DemFile): Promise<Dem> {
  const name = basename(file.path);
  const bytes = await readTiffBytes(file.path);
  return decoding(name, async () => {
    const tiff = await fromArrayBuffer(bytes);
    const image = await tiff.getImage(0);
    await checkImage(name, image, bytes.byteLength);

    const size = { width: image.getWidth(), height: image.getHeight() };
    const crs = readTiffCrs(image);
    const affine = (await readTiffAffine(image)) ?? (await readWorldFile(file.path));
    const placement = placeDem(file, { ...size, affine, crs });
    const scale = await readHeightScale(file, image, {
      metresPerHeightUnit: crs.metresPerHeightUnit,
      coordinateUnit: placement.coordinateUnit,
    });
    const readElevationsM = (): Promise<Float64Array> =>
      decoding(name, () => readTiffElevationsM(tiff, scale));
    return { name, ...size, ...placement, readElevationsM };
  });
}
