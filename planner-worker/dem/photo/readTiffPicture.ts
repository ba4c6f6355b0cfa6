import type { GeoTIFFImage } from 'geotiff';
import { copyWindow } from '../blocks.ts';
import type { CellWindow } from '../dem.ts';
import { unsupported } from '../faults.ts';
import { openTiffBlocks } from '../readers/tiffBlocks.ts';
import { readTiffCrs } from '../readers/tiffCrs.ts';
import { decoding, hasAlphaBand, readTiffLevels, type TiffLevel } from '../readers/tiffFile.ts';
import { readTiffAffine } from '../readers/tiffPlacement.ts';
import { OPAQUE, paintPlanes, type Level, type Picture } from './picture.ts';

const PHOTOMETRIC = { grey: 1, rgb: 2, palette: 3, yCbCr: 6 };
/** Deep samples are stretched to leave this share of a sample black, and as much white. */
const CLIPPED_SHARE = 0.01;
const SAMPLE_SIDE_PIXELS = 1024;

type ReadBands = (window: CellWindow) => Promise<Float32Array[]>;
/** Writes a pixel's red, green and blue. */
type Colour = (bands: Float32Array[], pixel: number, rgba: Uint8ClampedArray) => void;

/** NaN where a sparse file leaves out a block. */
async function openBands(path: string, image: GeoTIFFImage, count: number): Promise<ReadBands> {
  const blocks = await openTiffBlocks(path, image);
  return async (window) => {
    const bands = Array.from({ length: count }, () =>
      new Float32Array(window.width * window.height).fill(NaN),
    );
    await decoding(path, () => copyWindow(blocks, window, bands));
    return bands;
  };
}

/** The values that stand for black and white. Orbital pictures use a small part of their 16 or 32 bits. */
async function findGreyRange(path: string, image: GeoTIFFImage, noData: number): Promise<[number, number]> {
  if (image.getBitsPerSample(0) <= 8) return [0, 2 ** image.getBitsPerSample(0) - 1];
  const [[column, width], [row, height]] = [image.getWidth(), image.getHeight()].map((side) => [
    Math.max(0, side - SAMPLE_SIDE_PIXELS) >> 1,
    Math.min(side, SAMPLE_SIDE_PIXELS),
  ]);
  const [band] = await (await openBands(path, image, 1))({ column, row, width, height });
  const sorted = band.filter((value) => Number.isFinite(value) && value !== noData).sort();
  const [black = 0, white = 0] = [CLIPPED_SHARE, 1 - CLIPPED_SHARE].map((share) =>
    sorted.at(Math.floor(share * sorted.length)),
  );
  return white > black ? [black, white] : [0, 2 * white || 2 ** 16];
}

async function colourOf(path: string, levels: TiffLevel[], noData: number): Promise<[bands: number, Colour]> {
  const { image } = levels[0];
  const tags = image.getFileDirectory();
  const photometric = tags.getValue('PhotometricInterpretation');
  const count = image.getSamplesPerPixel() >= 3 ? 3 : 1;
  const palette = photometric === PHOTOMETRIC.palette && (await tags.loadValue('ColorMap'));
  if (palette) {
    const fromPalette: Colour = ([indices], pixel, rgba) => {
      for (let channel = 0; channel < 3; channel++)
        rgba[channel] = palette[(channel * palette.length) / 3 + indices[pixel]] >> 8;
    };
    return [1, fromPalette];
  }
  if (photometric === PHOTOMETRIC.yCbCr && count === 3) {
    const fromYCbCr: Colour = ([luma, blues, reds], pixel, rgba) => {
      const blue = blues[pixel] - 128;
      const red = reds[pixel] - 128;
      rgba[0] = luma[pixel] + 1.402 * red;
      rgba[1] = luma[pixel] - 0.344136 * blue - 0.714136 * red;
      rgba[2] = luma[pixel] + 1.772 * blue;
    };
    return [3, fromYCbCr];
  }
  if (photometric !== PHOTOMETRIC.grey && photometric !== PHOTOMETRIC.rgb)
    throw unsupported(path, 'is neither RGB nor grey. Export it again as one of those.');
  const [black, white] = await findGreyRange(path, levels[levels.length - 1].image, noData);
  const stretched: Colour = (bands, pixel, rgba) => {
    for (let channel = 0; channel < 3; channel++)
      rgba[channel] = (OPAQUE * (bands[channel % count][pixel] - black)) / (white - black);
  };
  return [count, stretched];
}

export function readTiffPicture(path: string): Promise<Picture> {
  return decoding(path, async () => {
    const stored = await readTiffLevels(path);
    const [{ image: full }] = stored;
    const noData = Math.fround(full.getGDALNoData() ?? NaN);
    const [count, colour] = await colourOf(path, stored, noData);
    const hasAlpha = full.getSamplesPerPixel() > count && (await hasAlphaBand(full));

    async function openLevel({ image, mask }: TiffLevel): Promise<Level> {
      const readBands = await openBands(path, image, count + Number(hasAlpha));
      const readMask = mask && (await openBands(path, mask, 1));
      return {
        width: image.getWidth(),
        height: image.getHeight(),
        async read(window) {
          const bands = await readBands(window);
          const validity = bands.at(count) ?? (await readMask?.(window))?.[0];
          const [first, second = first, third = first] = bands.slice(0, count);
          return paintPlanes(first.length, (pixel, rgba) => {
            const isNoData = first[pixel] === noData && second[pixel] === noData && third[pixel] === noData;
            colour(bands, pixel, rgba);
            rgba[3] = isNoData || Number.isNaN(first[pixel]) || (validity && !validity[pixel]) ? 0 : OPAQUE;
          });
        },
      };
    }

    const levels = await Promise.all(stored.map(openLevel));
    const { width, height } = levels[0];
    return { width, height, affine: await readTiffAffine(full), crs: readTiffCrs(full), coding: {}, levels };
  });
}
