import { isTiedToWgs84 } from '../geometry/crs.ts';
import { RefusalError } from '../refusal.ts';
import { isEarth } from '../terrain/body.ts';
import type { Terrain } from '../terrain/terrain.ts';

type Placed = Pick<Terrain, 'name' | 'body' | 'crs'>;

/** Why a DEM's ground has no longitude and latitude on WGS 84. Nothing, if it has. */
export function whyNotOnEarth({ name, body, crs }: Placed): string | undefined {
  if (!body || crs === undefined) return `${name} has no coordinate system`;
  if (!isEarth(body)) return `${name} lies on ${body.name}`;
  return isTiedToWgs84(crs) ? undefined : `${name} has a datum whose shift to WGS 84 is unknown`;
}

export function requireEarth(terrain: Placed, format: string): void {
  const why = whyNotOnEarth(terrain);
  if (why === undefined) return;
  throw new RefusalError(
    'not-on-earth',
    `${format} holds longitude and latitude on the Earth's WGS 84, and ${why}. Use GeoJSON or CSV, which can hold the DEM's own coordinates.`,
  );
}
