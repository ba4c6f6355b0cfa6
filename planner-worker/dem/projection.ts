import { toRad } from '#app/geometry/angles.ts';
import { parseCrs, type Projection } from '#app/geometry/crs.ts';
import type { DemPoint } from '#app/geometry/frames.ts';
import type { GroundScale } from './dem.ts';
import { isFoot } from './units.ts';

const WGS84 = { majorM: 6378137, flattening: 1 / 298.257223563 };

/** A longitude and latitude in radians as metres from the body's centre. */
function onEllipsoid({ a: majorM, b }: Projection, { x: longitude, y: latitude }: DemPoint): number[] {
  // Web Mercator projects from a sphere, but its latitudes are those of the WGS 84 ellipsoid.
  const minorM = majorM === WGS84.majorM && b === majorM ? majorM * (1 - WGS84.flattening) : b;
  const squash = (minorM / majorM) ** 2;
  const normalM = majorM / Math.sqrt(1 - (1 - squash) * Math.sin(latitude) ** 2);
  const ringM = normalM * Math.cos(latitude);
  return [ringM * Math.cos(longitude), ringM * Math.sin(longitude), normalM * squash * Math.sin(latitude)];
}

/**
 * Measures a PROJ or WKT definition's units on the ground around a point, so that its projection scale is included.
 * Nothing, if the definition is unknown or the point lies outside it.
 */
export function groundScale(definition: string, centre: DemPoint): GroundScale | undefined {
  const projection = parseCrs(definition);
  if (!projection) return undefined;
  const isGeographic = projection.names.includes('longlat');
  if (isGeographic && Math.abs(centre.y) > 90) return undefined;
  const unitM = projection.to_meter ?? 1;
  const locate = (x: number, y: number): number[] => {
    const angles = isGeographic
      ? { x: toRad(x), y: toRad(y) }
      : projection.inverse({ x: x * unitM, y: y * unitM });
    return onEllipsoid(projection, angles ?? { x: NaN, y: NaN });
  };
  const half = isGeographic ? 5e-5 : 5;
  const [east, north] = [
    [half, 0],
    [0, half],
  ].map(([x, y]) => {
    const from = locate(centre.x - x, centre.y - y);
    return locate(centre.x + x, centre.y + y).map((metres, axis) => (metres - from[axis]) / (2 * half));
  });
  const metresPerUnit = { x: Math.hypot(...east), y: Math.hypot(...north) };
  if (!(metresPerUnit.x > 0 && metresPerUnit.y > 0)) return undefined;
  const overlap = east.reduce((sum, metres, axis) => sum + metres * north[axis], 0);
  return {
    metresPerUnit,
    crs: definition,
    coordinateUnit: isGeographic ? '°' : isFoot(unitM) ? 'ft' : 'm',
    skewRad: Math.asin(Math.abs(overlap) / (metresPerUnit.x * metresPerUnit.y)),
  };
}
