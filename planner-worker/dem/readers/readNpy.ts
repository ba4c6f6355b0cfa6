import { readBytes } from '../demFiles.ts';
import { damaged, quoted, refuseFile, unsupported } from '../faults.ts';
import type { StoredRaster } from '../storedRaster.ts';
import { isSampleType, openRawSamples } from './rawSamples.ts';

const MOST_HEADER_BYTES = 4096;

/** A Fortran array lies in its file column by column. */
function transposed(read: StoredRaster['read']): StoredRaster['read'] {
  return async ({ column, row, width, height }) => {
    const columns = await read({ column: row, row: column, width: height, height: width });
    return columns.map((_, cell) => columns[(cell % width) * height + Math.floor(cell / width)]);
  };
}

/** A NumPy array of rows and columns, first row north. */
export async function readNpy(path: string): Promise<StoredRaster> {
  const head = await readBytes(path, 0, MOST_HEADER_BYTES);
  if (head.length < 12) throw damaged(path, 'it ends within its header');
  const startByte = head[6] === 1 ? 10 + head.readUInt16LE(8) : 12 + head.readUInt32LE(8);
  const header = head.toString('latin1', 0, startByte);
  const descr = /'descr':\s*(?:'([^']*)'|\[)/.exec(header);
  const order = /'fortran_order':\s*(True|False)/.exec(header)?.[1];
  const shape = /'shape':\s*\(([\dL, ]*)\)/.exec(header)?.[1];
  if (!descr || !order || shape === undefined) throw damaged(path, 'its header cannot be read');

  const dtype = descr.at(1) ?? 'records';
  const type = dtype.slice(1);
  if (!/^[<>|]/.test(dtype) || !isSampleType(type))
    throw unsupported(path, `holds values of type ${quoted(dtype)}. Save it as float32 or float64.`);
  const axes = (shape.match(/\d+/g) ?? []).map(Number);
  const sides = axes.length > 2 ? axes.filter((side) => side !== 1) : axes;
  if (sides.length !== 2)
    throw refuseFile('not-a-dem', path, `has the shape (${shape}). A DEM has rows and columns of heights.`);

  const [height, width] = sides;
  const isFortran = order === 'True';
  const size = isFortran ? { width: height, height: width } : { width, height };
  const { read } = await openRawSamples(path, { ...size, type, isLittleEndian: dtype[0] === '<', startByte });
  return {
    width,
    height,
    crs: {},
    coding: { bareLevels: type[0] === 'f' ? undefined : 'whole numbers' },
    read: isFortran ? transposed(read) : read,
  };
}
