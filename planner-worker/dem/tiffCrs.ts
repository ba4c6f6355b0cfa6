import type { GeoTIFFImage } from 'geotiff';
import { toProj4 } from 'geotiff-geokeys-to-proj4';

const USER_DEFINED = 32767;
const MODEL_GEOGRAPHIC = 2;
const METRES_PER_LINEAR_UNIT: Record<number, number | undefined> = {
  9001: 1,
  9002: 0.3048,
  9003: 1200 / 3937,
};

export interface TiffCrs {
  /** A PROJ definition; absent for a local grid. */
  definition?: string;
  /** The unit of a local grid, where the file gives one. */
  metresPerLocalUnit?: number;
  /** The unit of the heights, where the file gives one. */
  metresPerHeightUnit?: number;
}

export function readTiffCrs(image: GeoTIFFImage): TiffCrs {
  const stored = (image.getGeoKeys() ?? {}) as Record<string, number | undefined>;
  const projectedCode = stored.ProjectedCSTypeGeoKey ?? USER_DEFINED;
  // Given a geographic code beside a projected one, the library would answer in longitude and latitude.
  const keys = Object.fromEntries(
    Object.entries(stored).filter(([key]) => projectedCode === USER_DEFINED || !key.startsWith('Geog')),
  );
  const { proj4: definition, conversionParameters } = toProj4(keys);
  const hasHeightUnit = 'VerticalCSTypeGeoKey' in keys || 'VerticalUnitsGeoKey' in keys;
  const metresPerHeightUnit = hasHeightUnit ? conversionParameters.z : undefined;

  const isPlaced =
    projectedCode !== USER_DEFINED ||
    'ProjCoordTransGeoKey' in keys ||
    'ProjectionGeoKey' in keys ||
    keys.GTModelTypeGeoKey === MODEL_GEOGRAPHIC;
  if (!isPlaced) {
    return {
      metresPerLocalUnit: METRES_PER_LINEAR_UNIT[keys.ProjLinearUnitsGeoKey ?? 0],
      metresPerHeightUnit,
    };
  }
  // The library names an equirectangular map's standard parallel lat_1, which proj4 would ignore.
  return {
    definition: definition.includes('+proj=eqc') ? definition.replace('+lat_1=', '+lat_ts=') : definition,
    metresPerHeightUnit,
  };
}
