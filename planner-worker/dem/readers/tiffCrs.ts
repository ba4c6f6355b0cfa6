import type { GeoTIFFImage } from 'geotiff';
import { toProj4 } from 'geotiff-geokeys-to-proj4';
import { FOOT_M } from '#app/planner/demPreview.ts';
import definitions from 'proj4js-definitions/proj4js-definitions.json' with { type: 'json' };
import type { Crs } from '../storedRaster.ts';
import { SURVEY_FOOT_M } from '../units.ts';

const USER_DEFINED = 32767;
const MODEL_GEOGRAPHIC = 2;
const METRES_PER_LINEAR_UNIT: Record<number, number | undefined> = {
  9001: 1,
  9002: FOOT_M,
  9003: SURVEY_FOOT_M,
};

type GeoKeys = Record<string, number | undefined>;

export function readTiffCrs(image: GeoTIFFImage): Crs {
  return crsOfKeys((image.getGeoKeys() ?? {}) as GeoKeys);
}

/** The definition of a projected or a geographic EPSG code, if the library knows it. */
export function epsgDefinition(code: number): string | undefined {
  return [
    { ProjectedCSTypeGeoKey: code },
    { GTModelTypeGeoKey: MODEL_GEOGRAPHIC, GeographicTypeGeoKey: code },
  ]
    .map((keys) => crsOfKeys(keys).definition)
    .find((definition) => definition !== 'unknown');
}

/** The library leaves out most datums' shifts to WGS 84, which for a British or a Swiss map are over 100 m. */
function withDatumShift(definition: string, code = USER_DEFINED): string {
  const listed = definitions.find(([name]) => name === `EPSG:${code}`)?.[1] ?? '';
  const shift = /\+towgs84=\S*[1-9]\S*/.exec(listed)?.[0];
  return shift && !definition.includes('+towgs84') ? `${definition} ${shift}` : definition;
}

function crsOfKeys(stored: GeoKeys): Crs {
  const projectedCode = stored.ProjectedCSTypeGeoKey ?? USER_DEFINED;
  // Given a geographic code beside a projected one, the library would answer in longitude and latitude.
  const keys = Object.fromEntries(
    Object.entries(stored).filter(([key]) => projectedCode === USER_DEFINED || !key.startsWith('Geog')),
  );
  const { proj4: unshifted, conversionParameters } = toProj4(keys);
  const definition = withDatumShift(
    unshifted,
    projectedCode === USER_DEFINED ? keys.GeographicTypeGeoKey : projectedCode,
  );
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
  // For a code that it does not know, the library answers with degrees on no body at all.
  if (!definition.includes('+a=')) return { definition: 'unknown', metresPerHeightUnit };
  // The library names an equirectangular map's standard parallel lat_1, which proj4 would ignore.
  return {
    definition: definition.includes('+proj=eqc') ? definition.replace('+lat_1=', '+lat_ts=') : definition,
    metresPerHeightUnit,
  };
}
