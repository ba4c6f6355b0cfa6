import { GeoTIFF, type GeoTIFFImage } from 'geotiff';
import { errorMessage, RefusalError } from '#app/refusal.ts';
import { readBytes } from '../demFiles.ts';
import { damaged, unsupported } from '../faults.ts';
import { countTiffImages } from './tiffDirectories.ts';

/** The bits of NewSubfileType. */
const SUBFILE = { overview: 1, mask: 4 };

/** An image of a TIFF, and the internal mask that hides part of it. */
export interface TiffLevel {
  image: GeoTIFFImage;
  mask?: GeoTIFFImage;
}

/** The library reports a damaged file by whichever error it happens to meet. */
export async function decoding<Value>(path: string, decode: () => Promise<Value>): Promise<Value> {
  try {
    return await decode();
  } catch (error) {
    if (error instanceof RefusalError) throw error;
    if (/compression|predictor|unsupported|WebImage/i.test(errorMessage(error))) {
      const advice = 'Export it again with DEFLATE or LZW compression';
      throw unsupported(path, `cannot be decoded (${errorMessage(error)}). ${advice}.`);
    }
    throw damaged(path, 'its contents do not match its header');
  }
}

/** The library's own file source allocates whatever length a header names, and pads a short file with zeros. */
function openTiff(path: string): Promise<GeoTIFF> {
  const source = {
    fetch: (slices: { offset: number; length: number }[]): Promise<ArrayBuffer[]> =>
      Promise.all(slices.map(async ({ offset, length }) => (await readBytes(path, offset, length)).buffer)),
  };
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- the class is not exported
  return GeoTIFF.fromSource(source as Parameters<typeof GeoTIFF.fromSource>[0]);
}

/** The full-size image, and then its overviews. */
export async function readTiffLevels(path: string): Promise<TiffLevel[]> {
  const count = await countTiffImages(path);
  const tiff = await openTiff(path);
  // A long tag that the library puts off until later is read as little-endian, whatever the file is.
  tiff.parser.eager = true;
  const images: GeoTIFFImage[] = [];
  for (let index = 0; index < count; index++) images.push(await tiff.getImage(index));
  const kindOf = (image: GeoTIFFImage): number => image.getFileDirectory().getValue('NewSubfileType') ?? 0;
  return images
    .filter((image, index) => index === 0 || kindOf(image) === SUBFILE.overview)
    .map((image) => ({
      image,
      mask: images.find((other) => kindOf(other) & SUBFILE.mask && other.getWidth() === image.getWidth()),
    }));
}

/** Whether the first band after the colours is alpha, and not more data such as infrared. */
export async function hasAlphaBand(image: GeoTIFFImage): Promise<boolean> {
  return [1, 2].includes(Number((await image.getFileDirectory().loadValue('ExtraSamples'))?.[0]));
}
