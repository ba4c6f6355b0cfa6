import type { GridShape } from '#app/terrain/heightGrid.ts';

/** Values on the map's cells, with each cell's channels side by side. */
export interface Raster extends Pick<GridShape, 'width' | 'height'> {
  channels: number;
  values: Float32Array;
}

/** A square of cells, by its south-west one. It may reach off the map. */
export interface Window {
  column: number;
  row: number;
  side: number;
}

/** A fully convolutional network, as it is run: on squares of `side` cells whose outermost `halo` are only context. */
export interface Tiling {
  side: number;
  halo: number;
}

function forEachCell(
  { width, height }: Pick<Raster, 'width' | 'height'>,
  { column, row, side }: Window,
  halo: number,
  visit: (cell: number, pixel: number) => void,
): void {
  for (let y = Math.max(halo, -row); y < Math.min(side - halo, height - row); y++) {
    for (let x = Math.max(halo, -column); x < Math.min(side - halo, width - column); x++) {
      visit((row + y) * width + column + x, y * side + x);
    }
  }
}

/** A window as a network takes it, channel by channel. Beyond the map it is 0. */
export function cutWindow(raster: Raster, window: Window): Float32Array {
  const { channels, values } = raster;
  const plane = window.side ** 2;
  const image = new Float32Array(channels * plane);
  forEachCell(raster, window, 0, (cell, pixel) => {
    for (let channel = 0; channel < channels; channel++)
      image[channel * plane + pixel] = values[cell * channels + channel];
  });
  return image;
}

/** Runs a network over a whole map. A halo as wide as the network's reach leaves no seams. */
export async function runTiled(
  source: Raster,
  { side, halo }: Tiling,
  channels: number,
  run: (image: Float32Array) => Promise<Float32Array>,
): Promise<Raster> {
  const { width, height } = source;
  const values = new Float32Array(width * height * channels);
  const plane = side * side;
  for (let row = -halo; row + halo < height; row += side - 2 * halo) {
    for (let column = -halo; column + halo < width; column += side - 2 * halo) {
      const window = { column, row, side };
      const image = await run(cutWindow(source, window));
      forEachCell(source, window, halo, (cell, pixel) => {
        for (let channel = 0; channel < channels; channel++)
          values[cell * channels + channel] = image[channel * plane + pixel];
      });
    }
  }
  return { width, height, channels, values };
}

/** Some of a raster's channels, still side by side. */
export function pickChannels({ channels, values }: Raster, first: number, count: number): Float32Array {
  const picked = new Float32Array((values.length / channels) * count);
  for (let from = first, to = 0; to < picked.length; from += channels) {
    for (let channel = 0; channel < count; channel++) picked[to++] = values[from + channel];
  }
  return picked;
}
