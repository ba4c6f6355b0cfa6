import type { Crs } from '../storedRaster.ts';

/** A map projection as PDS3 and ISIS3 labels both describe it. */
interface PlanetaryProjection {
  name: string;
  equatorialRadiusM: number;
  polarRadiusM: number;
  /** The sphere that an equirectangular map is drawn on. */
  localRadiusM: number;
  centreLatitudeDeg: number;
  centreLongitudeDeg: number;
  isPositiveWest: boolean;
}

/** An unknown projection keeps its name as its definition, which cannot be measured, so the user is asked. */
export function planetaryCrs(projection: PlanetaryProjection): Crs {
  const { name, equatorialRadiusM, polarRadiusM, localRadiusM, centreLatitudeDeg: latitude } = projection;
  const sphere = (radiusM: number): string => `+a=${radiusM} +b=${radiusM}`;
  const ellipsoid = `+a=${equatorialRadiusM} +b=${polarRadiusM}`;
  const centred = `+lat_0=${latitude} ${sphere(equatorialRadiusM)}`;
  const definitions: Record<string, string | undefined> = {
    SIMPLECYLINDRICAL: `eqc +lat_ts=0 ${sphere(equatorialRadiusM)}`,
    EQUIRECTANGULAR: `eqc +lat_ts=${latitude} ${sphere(localRadiusM)}`,
    POLARSTEREOGRAPHIC: `stere +lat_0=${latitude < 0 ? -90 : 90} +lat_ts=${latitude} ${ellipsoid}`,
    STEREOGRAPHIC: `stere ${centred}`,
    ORTHOGRAPHIC: `ortho ${centred}`,
    LAMBERTAZIMUTHALEQUALAREA: `laea ${centred}`,
    SINUSOIDAL: `sinu ${sphere(equatorialRadiusM)}`,
    TRANSVERSEMERCATOR: `tmerc +approx +lat_0=${latitude} ${ellipsoid}`,
    MERCATOR: `merc +lat_ts=${latitude} ${ellipsoid}`,
  };
  const known = definitions[name.replace(/[^A-Z]/g, '')];
  const eastDeg = projection.centreLongitudeDeg * (projection.isPositiveWest ? -1 : 1);
  return { definition: known ? `+proj=${known} +lon_0=${eastDeg}` : name };
}
