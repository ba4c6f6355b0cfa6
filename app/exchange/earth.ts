import { RefusalError } from '../refusal.ts';
import { isEarth } from '../terrain/body.ts';
import type { Terrain } from '../terrain/terrain.ts';

/** Why a DEM's ground has no longitude and latitude on the Earth. Nothing, if it has. */
export function whyNotOnEarth({ name, body }: Pick<Terrain, 'name' | 'body'>): string | undefined {
  if (!body) return `${name} has no coordinate system`;
  return isEarth(body) ? undefined : `${name} lies on ${body.name}`;
}

export function requireEarth(terrain: Pick<Terrain, 'name' | 'body'>, format: string): void {
  const why = whyNotOnEarth(terrain);
  if (why === undefined) return;
  throw new RefusalError(
    'not-on-earth',
    `${format} holds longitude and latitude on the Earth, and ${why}. Use GeoJSON or CSV, which can hold the DEM's own coordinates.`,
  );
}
