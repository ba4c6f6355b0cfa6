import proj4 from 'proj4';
import { toRad } from '#app/geometry/angles.ts';
import type { DemPoint } from '#app/geometry/frames.ts';
import type { GroundScale } from './dem.ts';

const WGS84_FLATTENING = 1 / 298.257223563;

function parameter(definition: string, name: string): number | undefined {
  const found = new RegExp(`\\+${name}=(\\S+)`).exec(definition);
  return found ? Number(found[1]) : undefined;
}

/** A longitude and latitude as metres from the body's centre. */
function onEllipsoid(definition: string, { x, y }: DemPoint): number[] {
  const majorM = parameter(definition, 'a') ?? NaN;
  // Web Mercator projects from a sphere, but its latitudes are those of the WGS 84 ellipsoid.
  const minorM = definition.includes('+ellps=WGS84')
    ? majorM * (1 - WGS84_FLATTENING)
    : (parameter(definition, 'b') ?? majorM);
  const squash = (minorM / majorM) ** 2;
  const [longitude, latitude] = [toRad(x), toRad(y)];
  const normalM = majorM / Math.sqrt(1 - (1 - squash) * Math.sin(latitude) ** 2);
  const ringM = normalM * Math.cos(latitude);
  return [ringM * Math.cos(longitude), ringM * Math.sin(longitude), normalM * squash * Math.sin(latitude)];
}

/** Measures a PROJ definition's units on the ground around a point, so that its projection scale is included. */
export function groundScale(definition: string, centre: DemPoint): GroundScale {
  const isGeographic = definition.includes('+proj=longlat');
  const projection = isGeographic ? undefined : proj4(definition);
  const locate = (point: DemPoint): number[] => onEllipsoid(definition, projection?.inverse(point) ?? point);
  const span = isGeographic ? 1e-4 : 10;
  const metresAlong = (x: number, y: number): number => {
    const from = locate({ x: centre.x - (x * span) / 2, y: centre.y - (y * span) / 2 });
    const to = locate({ x: centre.x + (x * span) / 2, y: centre.y + (y * span) / 2 });
    return Math.hypot(...to.map((metres, axis) => metres - from[axis])) / span;
  };
  const isFeet = Math.abs((parameter(definition, 'to_meter') ?? 1) - 0.3048) < 1e-3;
  return {
    metresPerUnit: { x: metresAlong(1, 0), y: metresAlong(0, 1) },
    coordinateUnit: isGeographic ? '°' : isFeet ? 'ft' : 'm',
  };
}
