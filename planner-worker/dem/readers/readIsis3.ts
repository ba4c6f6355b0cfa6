import { toRad } from '#app/geometry/angles.ts';
import { northUp } from '../dem.ts';
import { damaged, quoted, refuseFile, unsupported } from '../faults.ts';
import type { StoredRaster } from '../storedRaster.ts';
import { readLabel, type Label } from './label.ts';
import { planetaryCrs } from './planetaryCrs.ts';
import { openRawSamples, type RawLayout } from './rawSamples.ts';

/** Beyond each range lie ISIS's special pixels, null and saturated. Those of the wide types are too vast for heights. */
const PIXEL_TYPES: Record<string, Pick<RawLayout, 'type' | 'validRange'> | undefined> = {
  UNSIGNEDBYTE: { type: 'u1', validRange: [1, 254] },
  SIGNEDWORD: { type: 'i2', validRange: [-32752, 32767] },
  UNSIGNEDWORD: { type: 'u2', validRange: [3, 65522] },
  REAL: { type: 'f4' },
  DOUBLE: { type: 'f8' },
};

function placement(map: Label | undefined): Pick<StoredRaster, 'affine' | 'crs'> {
  if (!map?.values.has('UPPERLEFTCORNERX')) return { crs: {} };
  if (map.optionalNumber('ROTATION'))
    throw unsupported(map.path, 'has a rotated map projection. Warp it to a north-up GeoTIFF.');
  const [majorM, minorM] = [map.number('EQUATORIALRADIUS'), map.number('POLARRADIUS')];
  const centreLatitudeDeg = map.optionalNumber('CENTERLATITUDE') ?? 0;
  const latitudeRad = toRad(centreLatitudeDeg);
  return {
    affine: northUp(
      map.number('UPPERLEFTCORNERX'),
      map.number('UPPERLEFTCORNERY'),
      map.number('PIXELRESOLUTION'),
    ),
    crs: planetaryCrs({
      name: map.word('PROJECTIONNAME') ?? '',
      equatorialRadiusM: majorM,
      polarRadiusM: minorM,
      localRadiusM:
        (majorM * minorM) / Math.hypot(minorM * Math.cos(latitudeRad), majorM * Math.sin(latitudeRad)),
      centreLatitudeDeg,
      centreLongitudeDeg: map.optionalNumber('CENTERLONGITUDE') ?? 0,
      isPositiveWest: map.word('LONGITUDEDIRECTION') === 'POSITIVEWEST',
    }),
  };
}

/** An ISIS3 cube of one band, in rows or in tiles, after its label or beside it. */
export async function readIsis3(path: string): Promise<StoredRaster> {
  const label = await readLabel(path);
  const [core, dimensions, pixels] = ['CORE', 'DIMENSIONS', 'PIXELS'].map((name) => {
    const block = label.find(name);
    if (!block) throw damaged(path, `its label has no ${name}`);
    return block;
  });
  const bands = dimensions.number('BANDS');
  if (bands !== 1) throw refuseFile('not-a-dem', path, `has ${bands} bands. A DEM has one band of heights.`);
  const [format = '', typeName = '', order] = [
    core.word('FORMAT'),
    pixels.word('TYPE'),
    pixels.word('BYTEORDER'),
  ];
  const pixelType = PIXEL_TYPES[typeName];
  if (!pixelType || !['BANDSEQUENTIAL', 'TILE'].includes(format))
    throw unsupported(path, `stores ${quoted(typeName)} pixels as ${quoted(format)}. Convert it to GeoTIFF.`);
  if (order !== 'LSB' && order !== 'MSB') throw damaged(path, 'its label gives no byte order');

  const detached = core.values.get('^CORE')?.text.replaceAll('"', '');
  const samples = await openRawSamples(detached === undefined ? path : await core.dataFile(detached), {
    width: dimensions.number('SAMPLES'),
    height: dimensions.number('LINES'),
    ...pixelType,
    isLittleEndian: order === 'LSB',
    startByte: core.number('STARTBYTE') - 1,
    tile:
      format === 'TILE' ? { width: core.number('TILESAMPLES'), height: core.number('TILELINES') } : undefined,
  });
  const multiplier = pixels.number('MULTIPLIER');
  return {
    ...samples,
    ...placement(label.find('MAPPING')),
    coding: {
      // Every cube has a multiplier, so 1 says nothing.
      scale: multiplier === 1 ? undefined : multiplier,
      offset: pixels.number('BASE'),
      bareLevels: pixelType.type === 'u1' ? '8-bit grey levels' : undefined,
    },
  };
}
