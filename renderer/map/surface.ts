import { Box3, Vector3, type Ray } from 'three';
import type { MapPoint } from '#app/geometry/frames.ts';
import { createHeightGrid, heightAt, type HeightGrid } from '#app/terrain/heightGrid.ts';

/** Keeps the mesh near 50,000 triangles, which WebGL can draw even in software. */
const MOST_CELLS = 160 * 160;
const BISECTIONS = 20;

/** The shape that is drawn and picked: the terrain, thinned out and without holes. Colour keeps full resolution. */
export interface Surface extends HeightGrid {
  bounds: Box3;
}

/** Spreads known heights into the holes, nearest first. */
function fillHoles({ width, heightsM }: HeightGrid): void {
  const queue = [...heightsM.keys()].filter((cell) => !Number.isNaN(heightsM[cell]));
  if (queue.length === 0) heightsM.fill(0);
  for (const cell of queue) {
    const column = cell % width;
    const neighbours = [
      cell - width,
      cell + width,
      column > 0 ? cell - 1 : -1,
      column < width - 1 ? cell + 1 : -1,
    ];
    for (const neighbour of neighbours.filter((next) => Number.isNaN(heightsM[next]))) {
      heightsM[neighbour] = heightsM[cell];
      queue.push(neighbour);
    }
  }
}

export function createSurface(terrain: HeightGrid): Surface {
  const stride = Math.ceil(Math.sqrt((terrain.width * terrain.height) / MOST_CELLS));
  const shape = {
    width: Math.ceil(terrain.width / stride),
    height: Math.ceil(terrain.height / stride),
    cellM: terrain.cellM * stride,
  };
  const grid = createHeightGrid(shape, (xM, yM) => heightAt(terrain, xM, yM));
  fillHoles(grid);
  const lowestM = grid.heightsM.reduce((a, b) => Math.min(a, b));
  const highestM = grid.heightsM.reduce((a, b) => Math.max(a, b));
  const farCorner = new Vector3(terrain.width * terrain.cellM, terrain.height * terrain.cellM, highestM);
  return { ...grid, bounds: new Box3(new Vector3(0, 0, lowestM), farCorner) };
}

export function onSurface(surface: Surface, { xM, yM }: MapPoint): Vector3 {
  return new Vector3(xM, yM, heightAt(surface, xM, yM));
}

/** Where a ray first meets the surface, by marching along it; null if it misses the map. */
export function marchRay(surface: Surface, ray: Ray): MapPoint | null {
  const stepM = surface.cellM / 2;
  const box = surface.bounds.clone().expandByVector(new Vector3(0, 0, 2 * stepM));
  const point = ray.origin.clone();
  if (!box.containsPoint(point) && !ray.intersectBox(box, point)) return null;
  const isBelow = (alongM: number): boolean => ray.at(alongM, point).z <= heightAt(surface, point.x, point.y);

  let aboveM = point.distanceTo(ray.origin);
  if (isBelow(aboveM)) return null;
  while (!isBelow(aboveM + stepM)) {
    if (!box.containsPoint(point)) return null;
    aboveM += stepM;
  }
  for (let round = 1; round <= BISECTIONS; round++) {
    const halfM = stepM / 2 ** round;
    if (!isBelow(aboveM + halfM)) aboveM += halfM;
  }
  return box.containsPoint(point) ? { xM: point.x, yM: point.y } : null;
}
