import { fileBytes, withFile } from '../demFiles.ts';
import { checkSize, damaged } from '../faults.ts';
import type { StoredRaster } from '../storedRaster.ts';

type Getter = (view: DataView, at: number, isLittleEndian: boolean) => number;

/** Named as in NumPy: signed, unsigned or float, then the bytes of one sample. */
const GETTERS = {
  i1: (view, at) => view.getInt8(at),
  u1: (view, at) => view.getUint8(at),
  i2: (view, at, little) => view.getInt16(at, little),
  u2: (view, at, little) => view.getUint16(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  i8: (view, at, little) => Number(view.getBigInt64(at, little)),
  u8: (view, at, little) => Number(view.getBigUint64(at, little)),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
} satisfies Record<string, Getter>;

export type SampleType = keyof typeof GETTERS;

export function isSampleType(name: string): name is SampleType {
  return Object.hasOwn(GETTERS, name);
}

/** How uncompressed samples lie in a file. */
export interface RawLayout {
  width: number;
  height: number;
  type: SampleType;
  isLittleEndian: boolean;
  startByte: number;
  /** Tiles run row by row, and are whole even at the edges. Without them, rows are. */
  tile?: { width: number; height: number };
  /** Bytes after each row that are no samples. */
  rowGapBytes?: number;
  /** Values outside it are the format's own marks for a missing sample. */
  validRange?: [number, number];
}

/** Checks that the file holds what its header promises. Each read then takes only its window from the disk. */
export async function openRawSamples(
  path: string,
  layout: RawLayout,
): Promise<Pick<StoredRaster, 'width' | 'height' | 'read'>> {
  const { width, height, type, isLittleEndian, startByte, rowGapBytes = 0 } = layout;
  const { tile = { width, height: 1 }, validRange: [least, most] = [-Infinity, Infinity] } = layout;
  checkSize(path, width, height, 'in windows');
  checkSize(path, tile.width, tile.height, 'in windows');
  if (![startByte, rowGapBytes].every((bytes) => Number.isSafeInteger(bytes) && bytes >= 0))
    throw damaged(path, 'its header does not say where its heights are');

  const get: Getter = GETTERS[type];
  const sampleBytes = Number(type[1]);
  const tilesAcross = Math.ceil(width / tile.width);
  const byteOf = (column: number, row: number): number => {
    const tilesBefore = Math.floor(row / tile.height) * tilesAcross + Math.floor(column / tile.width);
    const samples = (tilesBefore * tile.height + (row % tile.height)) * tile.width + (column % tile.width);
    return startByte + samples * sampleBytes + row * rowGapBytes;
  };
  const [end, bytes] = [byteOf(width - 1, height - 1) + sampleBytes, await fileBytes(path)];
  if (end > bytes) throw damaged(path, `it ends after ${bytes} of ${end} bytes`);

  const read: StoredRaster['read'] = (window) =>
    withFile(path, (readBytes) => {
      const values = new Float64Array(window.width * window.height);
      const endColumn = window.column + window.width;
      for (let row = window.row, cell = 0; row < window.row + window.height; row++) {
        for (let column = window.column; column < endColumn;) {
          const run = Math.min(endColumn - column, tile.width - (column % tile.width));
          const view = new DataView(readBytes(byteOf(column, row), run * sampleBytes).buffer);
          for (let sample = 0; sample < run; sample++) {
            const value = get(view, sample * sampleBytes, isLittleEndian);
            values[cell++] = value >= least && value <= most ? value : NaN;
          }
          column += run;
        }
      }
      return values;
    });
  return { width, height, read };
}
