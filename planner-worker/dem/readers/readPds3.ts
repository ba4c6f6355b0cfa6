import { northUp } from '../dem.ts';
import { damaged, quoted, refuseFile, unsupported } from '../faults.ts';
import type { StoredRaster } from '../storedRaster.ts';
import { readLabel, type Label } from './label.ts';
import { planetaryCrs } from './planetaryCrs.ts';
import { isSampleType, openRawSamples, type RawLayout } from './rawSamples.ts';

/** The nearest block around the image that has a keyword. */
function holderOf(block: Label, keyword: string): Label {
  return block.values.has(keyword) || !block.parent ? block : holderOf(block.parent, keyword);
}

/** Follows `^IMAGE`: a file's name, a record or byte counted from 1, or both. */
async function locateImage(image: Label): Promise<{ dataPath: string; startByte: number }> {
  const pointer = holderOf(image, '^IMAGE').values.get('^IMAGE');
  if (!pointer) throw damaged(image.path, 'its label has no ^IMAGE');
  const parts = pointer.text.replace(/^\(|\)$/g, '').split(/,(?![^"]*")/);
  const place = parts.map((part) => /^\s*(\d+)\s*(<BYTES>)?\s*$/i.exec(part)).at(-1);
  const name = parts.length > 1 || !place ? parts[0].trim().replace(/^["']|["']$/g, '') : undefined;

  const before = place ? Number(place[1]) - 1 : 0;
  const isBytes = before === 0 || pointer.unit === 'BYTES' || place?.[2] !== undefined;
  return {
    dataPath: name === undefined ? image.path : await image.dataFile(name),
    startByte: before * (isBytes ? 1 : holderOf(image, 'RECORD_BYTES').number('RECORD_BYTES')),
  };
}

function sampleFormat(image: Label): Pick<RawLayout, 'type' | 'isLittleEndian'> {
  const name = image.word('SAMPLE_TYPE') ?? '';
  const bits = image.number('SAMPLE_BITS');
  const kind = /^((LSB|MSB|PC|MAC|SUN|IEEE)[_ ])?(UNSIGNED[_ ]INTEGER|INTEGER|REAL|FLOAT)$/.exec(name)?.[3];
  const letter = kind === 'INTEGER' ? 'i' : kind?.startsWith('UNSIGNED') ? 'u' : 'f';
  const type = `${letter}${bits / 8}`;
  if (!kind || !isSampleType(type))
    throw unsupported(
      image.path,
      `holds ${bits}-bit samples of type ${quoted(name)}. Convert it to GeoTIFF.`,
    );
  return { type, isLittleEndian: /^(LSB|PC)/.test(name) };
}

/** A constant may be spelt as its bits: 16#FF7FFFFB#. */
function missingValue(image: Label, { type }: Pick<RawLayout, 'type'>): number | undefined {
  const keyword = ['MISSING_CONSTANT', 'MISSING', 'CORE_NULL', 'NULL'].find((each) => image.values.has(each));
  if (!keyword) return undefined;
  const hex = /^16#([\dA-F]+)#$/.exec(image.word(keyword) ?? '')?.[1];
  if (hex === undefined) return image.optionalNumber(keyword);
  const bytes = Buffer.from(hex.padStart(16, '0'), 'hex');
  if (type === 'f4') return bytes.readFloatBE(4);
  if (type === 'f8') return bytes.readDoubleBE();
  return type[0] === 'i' ? Number(BigInt.asIntN(8 * Number(type[1]), BigInt(`0x${hex}`))) : parseInt(hex, 16);
}

function placement(map: Label | undefined): Pick<StoredRaster, 'affine' | 'crs'> {
  if (!map) return { crs: {} };
  if (map.optionalNumber('MAP_PROJECTION_ROTATION'))
    throw unsupported(map.path, 'has a rotated map projection. Warp it to a north-up GeoTIFF.');
  const metres = (keyword: string): number => map.number(keyword) * (/^M/.test(map.unit(keyword)) ? 1 : 1000);
  const cellM = metres('MAP_SCALE');
  const equatorialRadiusM = metres('A_AXIS_RADIUS');
  const isPlanetographic = map.word('COORDINATE_SYSTEM_NAME') === 'PLANETOGRAPHIC';
  return {
    // The offsets run from the centre of the first cell to the projection's origin.
    affine: northUp(
      -(map.number('SAMPLE_PROJECTION_OFFSET') + 0.5) * cellM,
      (map.number('LINE_PROJECTION_OFFSET') + 0.5) * cellM,
      cellM,
    ),
    crs: planetaryCrs({
      name: map.word('MAP_PROJECTION_TYPE') ?? '',
      equatorialRadiusM,
      polarRadiusM: isPlanetographic ? metres('C_AXIS_RADIUS') : equatorialRadiusM,
      localRadiusM: equatorialRadiusM,
      centreLatitudeDeg: map.optionalNumber('CENTER_LATITUDE') ?? 0,
      centreLongitudeDeg: map.optionalNumber('CENTER_LONGITUDE') ?? 0,
      isPositiveWest: map.word('POSITIVE_LONGITUDE_DIRECTION') === 'WEST',
    }),
  };
}

/** Takes the file that holds the label, whether the image follows it or lies beside it. */
export async function readPds3(path: string): Promise<StoredRaster> {
  const label = await readLabel(path);
  const image = label.find('IMAGE');
  if (!image || (image.optionalNumber('BANDS') ?? 1) !== 1)
    throw refuseFile('not-a-dem', path, 'describes no IMAGE with one band of heights.');
  const encoding = image.word('ENCODING_TYPE') ?? 'N/A';
  if (encoding !== 'N/A')
    throw unsupported(path, `is compressed as ${quoted(encoding)}. Convert it to GeoTIFF.`);

  const format = sampleFormat(image);
  const { dataPath, startByte } = await locateImage(image);
  const prefixBytes = image.optionalNumber('LINE_PREFIX_BYTES') ?? 0;
  const samples = await openRawSamples(dataPath, {
    width: image.number('LINE_SAMPLES'),
    height: image.number('LINES'),
    ...format,
    startByte: startByte + prefixBytes,
    rowGapBytes: prefixBytes + (image.optionalNumber('LINE_SUFFIX_BYTES') ?? 0),
  });
  const unitName = image.word('UNIT');
  const scale = image.optionalNumber('SCALING_FACTOR');
  return {
    ...samples,
    ...placement(label.find('IMAGE_MAP_PROJECTION')),
    coding: {
      scale,
      offset: image.optionalNumber('OFFSET'),
      unitName: unitName === 'N/A' ? undefined : unitName,
      noData: missingValue(image, format),
      bareLevels: format.type[1] === '1' ? '8-bit grey levels' : undefined,
    },
  };
}
