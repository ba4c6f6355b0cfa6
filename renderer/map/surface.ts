import { Box3, Vector3, type Ray } from 'three';
import type { MapPoint } from '#app/geometry/frames.ts';
import { hasFinerHeights, rootTile, tileAbove, tileAt, tileShape, type Tile } from '#app/planner/mapTiles.ts';
import { heightAt, PLANNING_CELL_M, type HeightGrid } from '#app/terrain/heightGrid.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { nextTask } from '../connection/nextTask.ts';
import { groundTile, knownHeightAt, resampled, type GroundTile } from './tiles/groundTile.ts';
import { TileStore } from './tiles/TileStore.ts';

/** A ray is marched in steps of about a pixel, and no shorter than half a planning cell. */
const STEP = { perMetre: 0.001, leastM: PLANNING_CELL_M / 2 };
const BISECTIONS = 20;
/** Finer heights may stand this many of the terrain's cells above or below all of its own. */
const HEADROOM_CELLS = 10;

export interface Heights {
  /** Never NaN: holes are bridged, and the edges extend outwards. */
  heightAt: (xM: number, yM: number) => number;
}

/** The ground that is drawn and picked. It has the whole terrain, and finer heights where the camera has been near. */
export class Surface implements Heights {
  readonly bounds: Box3;
  /** Another object whenever finer heights have come, so that what was draped on it is draped again. */
  heights: Heights = this;
  private readonly root: GroundTile;
  private readonly tiles: TileStore<GroundTile>;

  constructor(
    readonly terrain: Terrain,
    private readonly fetchHeights: (tile: Tile) => Promise<HeightGrid | undefined>,
    onArrival: () => void,
  ) {
    const { width, height, cellM, heightsM } = terrain;
    let [lowestM, highestM] = [Infinity, -Infinity];
    for (let cell = 0; cell < heightsM.length; cell++) {
      if (heightsM[cell] < lowestM) lowestM = heightsM[cell];
      if (heightsM[cell] > highestM) highestM = heightsM[cell];
    }
    this.bounds = new Box3(new Vector3(0, 0, lowestM), new Vector3(width * cellM, height * cellM, highestM));
    const root = rootTile(terrain);
    this.root = groundTile(resampled(terrain, tileShape(terrain, root)));
    this.tiles = new TileStore(
      root.level,
      (tile) => this.load(tile),
      () => {
        if (hasFinerHeights(terrain, 0)) this.heights = { heightAt: this.heightAt };
        onArrival();
      },
    );
  }

  /** The finest that is at hand. */
  readonly heightAt = (xM: number, yM: number): number => {
    const { bridged } = this.tileUnder(tileAt(0, xM, yM));
    const heightM = bridged.cellM < this.terrain.cellM ? NaN : heightAt(this.terrain, xM, yM);
    return Number.isNaN(heightM) ? heightAt(bridged, xM, yM) : heightM;
  };

  /** The same, but NaN on unknown ground. */
  knownHeightAt({ xM, yM }: MapPoint): number {
    const { known } = this.tileUnder(tileAt(0, xM, yM));
    return knownHeightAt(known.cellM < this.terrain.cellM ? known : this.terrain, xM, yM);
  }

  /** The finest at hand for a patch, but none finer than the patch can show. */
  tileUnder(patch: Tile): GroundTile {
    return this.tiles.covering(tileAbove(patch, 0)) ?? this.root;
  }

  want(patches: Tile[]): Promise<void> {
    return this.tiles.want(patches.map((patch) => tileAbove(patch, 0)));
  }

  dispose(): void {
    this.tiles.dispose();
    this.root.dispose();
  }

  private async load(tile: Tile): Promise<GroundTile | undefined> {
    const { terrain } = this;
    const fetched = hasFinerHeights(terrain, tile.level) ? await this.fetchHeights(tile) : undefined;
    // Each tile is a task of its own, so that none keeps the page from answering.
    await nextTask();
    return groundTile(fetched ?? resampled(terrain, tileShape(terrain, tile)), this.root.bridged);
  }
}

export function onSurface(surface: Heights, { xM, yM }: MapPoint): Vector3 {
  return new Vector3(xM, yM, surface.heightAt(xM, yM));
}

/** Where a ray first meets the surface, by marching along it; null if it misses the map. */
export function marchRay(surface: Surface, ray: Ray): MapPoint | null {
  const box = surface.bounds
    .clone()
    .expandByVector(new Vector3(0, 0, HEADROOM_CELLS * surface.terrain.cellM));
  const point = ray.origin.clone();
  if (!box.containsPoint(point) && !ray.intersectBox(box, point)) return null;
  const isBelow = (alongM: number): boolean => ray.at(alongM, point).z <= surface.heightAt(point.x, point.y);
  const stepAt = (alongM: number): number => Math.max(STEP.leastM, STEP.perMetre * alongM);

  let aboveM = point.distanceTo(ray.origin);
  if (isBelow(aboveM)) return null;
  while (!isBelow(aboveM + stepAt(aboveM))) {
    if (!box.containsPoint(point)) return null;
    aboveM += stepAt(aboveM);
  }
  const stepM = stepAt(aboveM);
  for (let round = 1; round <= BISECTIONS; round++) {
    const halfM = stepM / 2 ** round;
    if (!isBelow(aboveM + halfM)) aboveM += halfM;
  }
  return box.containsPoint(point) ? { xM: point.x, yM: point.y } : null;
}
