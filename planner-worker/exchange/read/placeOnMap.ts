import { whyNotOnEarth } from '#app/exchange/earth.ts';
import { LONGITUDE_LATITUDE, reprojection, type Reprojection } from '#app/geometry/crs.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { quoted } from '../../dem/faults.ts';
import { epsgDefinition } from '../../dem/readers/tiffCrs.ts';
import { refusePlaces, type FeatureFile } from './features.ts';

const UNCHANGED: Reprojection = (point) => point;
const NAMES_DEGREES = /(CRS:?84|EPSG\D*4326)$/i;

function fromDegrees({ crs, coordinateUnit, frame }: Terrain): Reprojection | undefined {
  const convert = crs === undefined ? UNCHANGED : reprojection(LONGITUDE_LATITUDE, crs);
  if (!convert || coordinateUnit !== '°') return crs === undefined ? undefined : convert;
  // Many maps of the Moon and Mars count longitude from 0 to 360.
  return (point) => {
    const { x, y } = convert(point);
    return { x: x + 360 * Math.round((frame.origin.x - x) / 360), y };
  };
}

function fromNamed(path: string, demCrs: string, crsName: string): Reprojection {
  const code = /^(urn:.*)?EPSG.*?(\d+)$/i.exec(crsName)?.[2];
  const definition = code === undefined ? crsName : epsgDefinition(Number(code));
  const reading = definition && reprojection(definition, demCrs);
  if (reading) return reading;
  throw refusePlaces(
    path,
    `has the coordinate system ${quoted(crsName)}, which Footfall cannot turn into the DEM's. Save it in the DEM's own.`,
  );
}

/** The ways in which a file's numbers may be meant, the likeliest first. */
function readingsOf(terrain: Terrain, { path, positions, crsName = '' }: FeatureFile): Reprojection[] {
  const { crs } = terrain;
  const degrees = fromDegrees(terrain);
  if (positions === 'dem') return [UNCHANGED];
  if (positions === 'degrees') return degrees ? [degrees] : [];
  // Longitude and latitude, as GeoJSON's standard asks, or else the DEM's own coordinates, as many files have them.
  const declared = crs && crsName && !NAMES_DEGREES.test(crsName) ? fromNamed(path, crs, crsName) : degrees;
  return declared ? [declared, UNCHANGED] : [UNCHANGED];
}

/**
 * What `place` makes of a file under the first reading of its numbers that puts some of it on the map. `place` gives
 * nothing for one that does not. `noun` names what was looked for.
 */
export function placeOnMap<Placed>(
  terrain: Terrain,
  file: FeatureFile,
  noun: string,
  place: (toDem: Reprojection) => Placed | undefined,
): Placed {
  const { path, positions } = file;
  const readings = readingsOf(terrain, file);
  for (const reading of readings) {
    const placed = place(reading);
    if (placed) return placed;
  }
  const swapped = readings.find((reading) => place(({ x, y }) => reading({ x: y, y: x })));
  if (swapped === UNCHANGED)
    throw refusePlaces(
      path,
      `has no ${noun} on this map, unless it gives y before x. If it does, swap them.`,
    );
  if (swapped)
    throw refusePlaces(
      path,
      'gives latitude before longitude, or each under the name of the other. Swap them.',
    );
  const own = "the DEM's own coordinates";
  const expected = fromDegrees(terrain)
    ? { dem: own, degrees: 'longitude and latitude', either: `${own}, or longitude and latitude` }[
        positions ?? 'either'
      ]
    : `${own}, since ${whyNotOnEarth({ ...terrain, name: 'the DEM' }) ?? 'it has no longitude and latitude'}`;
  throw refusePlaces(path, `has no ${noun} on this map. Its positions must be ${expected}.`);
}
