import { basename } from 'node:path';
import { fromCentre } from '../dem.ts';
import { fileBytes } from '../demFiles.ts';
import { damaged, unsupported } from '../faults.ts';
import type { StoredRaster } from '../storedRaster.ts';
import { openRawSamples } from './rawSamples.ts';

/** 3 arc-seconds, 1 arc-second, and the latter as thinned beyond 50° of latitude. */
const SIZES = [
  { width: 1201, height: 1201 },
  { width: 3601, height: 3601 },
  { width: 1801, height: 3601 },
];
const VOID = -32768;

/** An SRTM tile has no header: its length gives its size, and its name the centre of its south-west cell. */
export async function readHgt(path: string): Promise<StoredRaster> {
  const place = /([NS])(\d{2})([EW])(\d{3})/.exec(basename(path).toUpperCase());
  if (!place)
    throw unsupported(path, 'is placed by its name alone. Give it back its own, such as N36W114.hgt.');
  const bytes = await fileBytes(path);
  const size = SIZES.find(({ width, height }) => 2 * width * height === bytes);
  if (!size) throw damaged(path, `no SRTM tile has ${bytes} bytes`);

  const southDeg = Number(place[2]) * (place[1] === 'S' ? -1 : 1);
  const westDeg = Number(place[4]) * (place[3] === 'W' ? -1 : 1);
  return {
    ...(await openRawSamples(path, { ...size, type: 'i2', isLittleEndian: false, startByte: 0 })),
    affine: fromCentre({
      corner: { x: westDeg, y: southDeg + 1 },
      columnStep: { x: 1 / (size.width - 1), y: 0 },
      rowStep: { x: 0, y: -1 / (size.height - 1) },
    }),
    crs: { definition: '+proj=longlat +datum=WGS84', metresPerHeightUnit: 1 },
    coding: { noData: VOID },
  };
}
