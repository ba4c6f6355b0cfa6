import { Box3, Frustum, Vector3 } from 'three';
import { clamp } from '#app/geometry/scalars.ts';
import { FINEST_LEVEL, rootTile, tileCorner, tileSideM, type Tile } from '#app/planner/mapTiles.ts';
import { metresPerPxAt, type Viewpoint } from '../camera.ts';
import type { Surface } from '../surface.ts';

/** A larger square is drawn as its four quarters. A tile's texels are then about a pixel each. */
const LARGEST_PATCH_PX = 340;
const LEAST_FACING = 0.15;
const SAMPLES = [0, 0.25, 0.5, 0.75, 1];
/** Between the samples, the ground is taken to stray by no more than this share of the side. */
const STRAY = 0.25;

function boxOf(surface: Surface, tile: Tile): Box3 {
  const { xM, yM } = tileCorner(tile);
  const sideM = tileSideM(tile.level);
  const { max } = surface.bounds;
  const box = new Box3();
  const point = new Vector3();
  for (const east of SAMPLES) {
    for (const north of SAMPLES) {
      const [x, y] = [Math.min(max.x, xM + east * sideM), Math.min(max.y, yM + north * sideM)];
      box.expandByPoint(point.set(x, y, surface.heightAt(x, y)));
    }
  }
  return box;
}

/** The side of a square that covers as much of the screen, about. Level ground that is seen edge-on needs less detail. */
function sidePxOf(box: Box3, sideM: number, viewpoint: Viewpoint): number {
  const { eye } = viewpoint;
  const awayM = box.distanceToPoint(eye);
  const facing = Math.abs(eye.z - box.min.z) / (awayM || 1) + (box.max.z - box.min.z) / sideM;
  return (sideM * Math.sqrt(clamp(facing, LEAST_FACING, 1))) / metresPerPxAt(viewpoint, awayM);
}

/** Squares that cover what can be seen of the map, each once: large far away, and small near the camera. */
export function patchesInSight(surface: Surface, viewpoint: Viewpoint): Tile[] {
  const frustum = new Frustum().setFromProjectionMatrix(viewpoint.toClip);
  const { max } = surface.bounds;
  const patches: Tile[] = [];
  const visit = (tile: Tile): void => {
    const { level, column, row } = tile;
    const { xM, yM } = tileCorner(tile);
    if (xM >= max.x || yM >= max.y) return;
    const sideM = tileSideM(level);
    const box = boxOf(surface, tile);
    const sidePx = sidePxOf(box, sideM, viewpoint);
    if (!frustum.intersectsBox(box.expandByVector(new Vector3(0, 0, STRAY * sideM)))) return;
    if (level === FINEST_LEVEL || sidePx <= LARGEST_PATCH_PX) patches.push(tile);
    else {
      for (let quarter = 0; quarter < 4; quarter++)
        visit({ level: level - 1, column: 2 * column + (quarter % 2), row: 2 * row + (quarter >> 1) });
    }
  };
  visit(rootTile(surface.terrain));
  return patches;
}
