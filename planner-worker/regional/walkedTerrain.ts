import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import type { WalkedGrid } from '#simulator/physics/ground.ts';
import { reliefOf } from '../dem/Relief.ts';
import { shapeAround } from './Windows.ts';

/** A simulated robot has the ground this far around it, which is beyond its lidar even after it has strayed. */
const GROUND_M = { reach: 10, stray: 4 };

/** A terrain for a simulated robot that begins at `start`. Of a large map, that is the planning cells near the robot. */
export async function walkedTerrain(terrain: Terrain, start: MapPoint): Promise<Terrain & WalkedGrid> {
  const relief = reliefOf(terrain);
  if (!relief) return terrain;
  const around = async (centre: MapPoint): Promise<WalkedGrid> => ({
    ...(await relief.cut(shapeAround(relief, [centre], GROUND_M.reach))),
    moveTo: (point) => (distanceM(centre, point) > GROUND_M.stray ? around(point) : undefined),
  });
  return { ...terrain, ...(await around(start)) };
}
