import { errorMessage } from '#app/refusal.ts';
import { readBytes, readWholeBytes } from '../demFiles.ts';
import { CROP_ADVICE, damaged, refuseFile } from '../faults.ts';
import { decodePng } from '../readers/readPng.ts';
import { withSidecars } from '../sidecars.ts';
import { CHANNELS, OPAQUE, paintPlanes, type Picture } from './picture.ts';
import { readTiffPicture } from './readTiffPicture.ts';

const JPEG_LIMITS = { maxResolutionInMP: 50, maxMemoryUsageInMB: 1500 };

/** For a format that is decoded whole. `paint` takes a pixel's index in all of it. */
function inMemory(width: number, height: number, paint: Parameters<typeof paintPlanes>[1]): Picture {
  const read: Picture['levels'][0]['read'] = (window) =>
    Promise.resolve(
      paintPlanes(window.width * window.height, (pixel, rgba) =>
        paint(
          (window.row + Math.floor(pixel / window.width)) * width + window.column + (pixel % window.width),
          rgba,
        ),
      ),
    );
  return { width, height, crs: {}, coding: {}, levels: [{ width, height, read }] };
}

async function readPngPicture(path: string): Promise<Picture> {
  const { width, height, depth, channels, data, palette } = await decodePng(path);
  const colours = channels >= 3 ? 3 : 1;
  return inMemory(width, height, (pixel, rgba) => {
    rgba[3] = OPAQUE;
    if (palette && channels === 1) {
      rgba.set(palette.at(data[pixel]) ?? [0, 0, 0, 0]);
      return;
    }
    for (let channel = 0; channel < 3; channel++)
      rgba[channel] = data[pixel * channels + (channel % colours)] >> (depth - 8);
    if (channels > colours) rgba[3] = data[pixel * channels + colours] >> (depth - 8);
  });
}

async function readJpegPicture(path: string): Promise<Picture> {
  const [{ decode }, bytes] = await Promise.all([import('jpeg-js'), readWholeBytes(path)]);
  try {
    const { width, height, data } = decode(bytes, {
      ...JPEG_LIMITS,
      useTArray: true,
      tolerantDecoding: false,
    });
    return inMemory(width, height, (pixel, rgba) => {
      for (let channel = 0; channel < CHANNELS; channel++) rgba[channel] = data[CHANNELS * pixel + channel];
    });
  } catch (error) {
    if (!errorMessage(error).includes('limit exceeded'))
      throw damaged(path, 'its contents do not match its header');
    const limit = `is over the limit of ${JPEG_LIMITS.maxResolutionInMP} million pixels for a JPEG`;
    throw refuseFile('map-too-large', path, `${limit}. ${CROP_ADVICE}, or save it as GeoTIFF.`);
  }
}

const READERS: [signatures: string[], (path: string) => Promise<Picture>][] = [
  [['II', 'MM'], readTiffPicture],
  [['\x89PNG'], readPngPicture],
  [['\xff\xd8\xff'], readJpegPicture],
];

/** With what the files beside it say of its place. */
export async function readPicture(path: string): Promise<Picture> {
  const head = (await readBytes(path, 0, 4)).toString('latin1');
  const read = READERS.find(([signatures]) =>
    signatures.some((signature) => head.startsWith(signature)),
  )?.[1];
  if (!read)
    throw refuseFile(
      'invalid-input',
      path,
      'is not a GeoTIFF, a PNG or a JPEG. Convert it with gdal_translate.',
    );
  return withSidecars(path, await read(path));
}
