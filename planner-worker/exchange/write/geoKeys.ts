import type { TerrainSource } from '#app/mission/mission.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { readTiffCrs } from '../../dem/readers/tiffCrs.ts';
import { readTiffLevels } from '../../dem/readers/tiffFile.ts';
import type { TiffFields } from './encodeTiff.ts';

const TAGS = { directory: 34735, doubles: 34736, text: 34737 };
const KEYS = { modelType: 1024, rasterType: 1025, citation: 3073, firstVertical: 4096 };
const USER_DEFINED = 32767;
const PIXEL_IS_AREA = [KEYS.rasterType, 0, 1, 1];

/** Each key is its id, the tag that holds its value or else 0, a count, and the value or its offset. */
function directoryOf(keys: number[][]): Uint16Array {
  const sorted = [...keys, PIXEL_IS_AREA].sort(([one], [other]) => one - other);
  return Uint16Array.from([1, 1, 0, sorted.length, ...sorted.flat()]);
}

/** A GeoTIFF's own keys name its system exactly, where a definition that was made from them only describes it. */
async function copiedKeys(path: string, crs: string | undefined): Promise<TiffFields | undefined> {
  const [{ image }] = await readTiffLevels(path);
  const fields = image.getFileDirectory();
  const directory = await fields.loadValue('GeoKeyDirectory');
  // A file beside the DEM, or a cell size from the user, may have overruled them.
  if (!directory || readTiffCrs(image).definition !== crs) return undefined;
  const numbers = Array.from(directory);
  const keys = Array.from({ length: numbers[3] }, (_, index) => numbers.slice(4 * index + 4, 4 * index + 8));
  const doubles = await fields.loadValue('GeoDoubleParams');
  return {
    // A layer holds no heights.
    [TAGS.directory]: directoryOf(keys.filter(([id]) => id !== KEYS.rasterType && id < KEYS.firstVertical)),
    [TAGS.doubles]: doubles && Float64Array.from(doubles),
    [TAGS.text]: (await fields.loadValue('GeoAsciiParams'))?.replace(/\0+$/, ''),
  };
}

/** The form of WKT that carries a PROJ string. Readers go by the string, and pass over the rest. */
function asWkt(definition: string): string {
  if (!definition.startsWith('+')) return definition;
  const body =
    'GEOGCS["unknown",DATUM["unknown",SPHEROID["unknown",1,0]],PRIMEM["Reference",0],UNIT["degree",0.0174532925199433]]';
  return `PROJCS["unknown",${body},PROJECTION["custom_proj4"],UNIT["metre",1],EXTENSION["PROJ4","${definition}"]]`;
}

/** The fields that give a GeoTIFF the coordinate system of a DEM. None, if that has none. */
export async function geoKeysOf(source: TerrainSource, { crs }: Terrain): Promise<TiffFields> {
  // A DEM that is no TIFF has no keys to copy.
  const copied = source.kind === 'file' && (await copiedKeys(source.path, crs).catch(() => undefined));
  if (copied || crs === undefined) return copied || {};
  // GDAL and ArcGIS both look here for a system that has no code.
  const text = `ESRI PE String = ${asWkt(crs)}|`;
  const keys = [
    [KEYS.modelType, 0, 1, USER_DEFINED],
    [KEYS.citation, TAGS.text, Buffer.byteLength(text), 0],
  ];
  return { [TAGS.directory]: directoryOf(keys), [TAGS.text]: text };
}
