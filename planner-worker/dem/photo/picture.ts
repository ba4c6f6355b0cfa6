import { copyWindow, remembering } from '../blocks.ts';
import type { CellWindow } from '../dem.ts';
import type { RasterHeader } from '../storedRaster.ts';

export const CHANNELS = 4;
export const OPAQUE = 255;
const BLOCK_PIXELS = 256;

/** A picture at one size. */
export interface Level {
  width: number;
  height: number;
  /** Red, green, blue and alpha, each as a plane. The colours are multiplied by alpha, so that pixels can be mixed. */
  read(window: CellWindow): Promise<Uint8Array[]>;
}

export interface Picture extends RasterHeader {
  /** The full size, and then any smaller ones that its file holds. */
  levels: Level[];
}

function emptyPlanes(pixels: number): Uint8Array[] {
  return Array.from({ length: CHANNELS }, () => new Uint8Array(pixels));
}

/** Planes from a function that writes one pixel's channels, from 0 to 255. */
export function paintPlanes(
  pixels: number,
  paint: (pixel: number, rgba: Uint8ClampedArray) => void,
): Uint8Array[] {
  const planes = emptyPlanes(pixels);
  const rgba = new Uint8ClampedArray(CHANNELS);
  for (let pixel = 0; pixel < pixels; pixel++) {
    paint(pixel, rgba);
    for (let channel = 0; channel < 3; channel++) planes[channel][pixel] = (rgba[channel] * rgba[3]) / OPAQUE;
    planes[3][pixel] = rgba[3];
  }
  return planes;
}

/** Half the size. Its blocks are averaged when they are first read, and then kept. */
export function halved(finer: Level): Level {
  const grid = remembering({
    blockWidth: BLOCK_PIXELS,
    blockHeight: BLOCK_PIXELS,
    async blockAt(across, down) {
      // A large picture takes seconds, and plans must not wait for it.
      await new Promise((resolve) => setImmediate(resolve));
      const [column, row] = [2 * BLOCK_PIXELS * across, 2 * BLOCK_PIXELS * down];
      const width = Math.min(2 * BLOCK_PIXELS, finer.width - column);
      const height = Math.min(2 * BLOCK_PIXELS, finer.height - row);
      return (await finer.read({ column, row, width, height })).map((plane) => {
        const means = new Uint8Array(BLOCK_PIXELS ** 2);
        for (let y = 0; y < height; y += 2) {
          const below = y < height - 1 ? width : 0;
          for (let x = 0, mean = (y / 2) * BLOCK_PIXELS; x < width; x += 2, mean++) {
            const at = y * width + x;
            const beside = x < width - 1 ? at + 1 : at;
            means[mean] = (plane[at] + plane[beside] + plane[at + below] + plane[beside + below] + 2) >> 2;
          }
        }
        return means;
      });
    },
  });
  return {
    width: Math.ceil(finer.width / 2),
    height: Math.ceil(finer.height / 2),
    async read(window) {
      const planes = emptyPlanes(window.width * window.height);
      await copyWindow(grid, window, planes);
      return planes;
    },
  };
}
