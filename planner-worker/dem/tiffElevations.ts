import { basename } from 'node:path';
import type { GeoTIFF, GeoTIFFImage, TypedArray } from 'geotiff';
import { RefusalError } from '#app/refusal.ts';
import type { DemFile } from './dem.ts';
import { correctedDecoders } from './tiffDecoder.ts';

const MASK_SUBFILE = 4;
/** Fill values that files use without declaring them. No real height is exactly one of these. */
const COMMON_FILLS = [-9999, -32767, -32768, -99999];
const LARGEST_HEIGHT = 1e8;

export interface HeightScale {
  metresPerStored: number;
  offsetM: number;
}

function metresPerNamedUnit(unit: string | undefined): number | undefined {
  if (/^(m|met(er|re)s?)$/i.test(unit ?? '')) return 1;
  if (/survey|us-?ft|ftus|foot_us/i.test(unit ?? '')) return 1200 / 3937;
  return /^(ft|foot|feet)$/i.test(unit ?? '') ? 0.3048 : undefined;
}

/** How stored values become metres. The user's figures replace the file's; where both are silent and it matters, ask. */
export async function readHeightScale(
  file: DemFile,
  image: GeoTIFFImage,
  units: { metresPerHeightUnit: number | undefined; coordinateUnit: string },
): Promise<HeightScale> {
  const band = ((await image.getGDALMetadata(0)) ?? {}) as Record<string, string | undefined>;
  const declaredUnitM = units.metresPerHeightUnit ?? metresPerNamedUnit(band.UNITTYPE);
  const ask = (why: string): RefusalError =>
    new RefusalError(
      'unsupported-dem',
      `${basename(file.path)} ${why}. Give metres per stored unit with --z-scale.`,
    );

  if (file.zScale === undefined) {
    if (image.getBitsPerSample(0) <= 8 && band.SCALE === undefined) {
      throw ask(
        'holds 8-bit grey levels, so it may be a picture such as a hillshade, and gives no height scale',
      );
    }
    if (units.coordinateUnit === 'ft' && declaredUnitM === undefined) {
      throw ask('is laid out in feet, but does not say whether its heights are feet (0.3048) or metres (1)');
    }
  }
  const unitM = declaredUnitM ?? 1;
  return {
    metresPerStored: file.zScale ?? Number(band.SCALE ?? 1) * unitM,
    offsetM: file.zOffsetM ?? Number(band.OFFSET ?? 0) * unitM,
  };
}

async function readBands(image: GeoTIFFImage): Promise<TypedArray[]> {
  const pool = correctedDecoders({
    littleEndian: image.littleEndian,
    bitsPerSample: image.getBitsPerSample(0),
  });
  return image.readRasters({ pool });
}

async function readInternalMask(tiff: GeoTIFF): Promise<TypedArray | undefined> {
  const imageCount = await tiff.getImageCount();
  for (let index = 1; index < imageCount; index++) {
    const image = await tiff.getImage(index);
    if (image.getFileDirectory().getValue('NewSubfileType') === MASK_SUBFILE)
      return (await readBands(image))[0];
  }
  return undefined;
}

/** Decodes the full-size image. A cell is NoData by the tag, a common fill, an alpha band or an internal mask. */
export async function readTiffElevationsM(tiff: GeoTIFF, scale: HeightScale): Promise<Float64Array> {
  const image = await tiff.getImage(0);
  const bands = await readBands(image);
  const stored = bands[0];
  const validity = bands.at(1) ?? (await readInternalMask(tiff));
  const declared = image.getGDALNoData() ?? NaN;
  const noData = stored instanceof Float32Array ? Math.fround(declared) : declared;

  const elevationsM = new Float64Array(stored.length);
  for (let cell = 0; cell < stored.length; cell++) {
    const value = stored[cell];
    const isFill =
      value === noData || Math.abs(value) > LARGEST_HEIGHT || (value < 0 && COMMON_FILLS.includes(value));
    elevationsM[cell] =
      isFill || validity?.[cell] === 0 ? NaN : value * scale.metresPerStored + scale.offsetM;
  }
  return elevationsM;
}
