import type { MapPoint } from '#app/geometry/frames.ts';
import { heightAt, type HeightGrid } from '#app/terrain/heightGrid.ts';
import type { Surfaces } from '#app/terrain/surfaces.ts';

/** An upright cylinder that stands on the ground but is missing from the DEM. */
export interface Obstacle extends MapPoint {
  radiusM: number;
  heightM: number;
}

/** What a robot walks on, in the map frame. */
export interface Ground {
  /** NaN is a hole. */
  heightM(xM: number, yM: number): number;
  /** An x, and a y, at which the height is a sample and not an interpolation. */
  sampleAtM: number;
  /** On a grid of their own. Without them the ground is firm. */
  surfaces?: Surfaces;
  /** Of a map that is held only near its one robot: told where that is, before each advance. */
  follow?: (robot: MapPoint) => Promise<void>;
}

/** The whole of a small map, or a window of a large one. */
export interface WalkedGrid extends HeightGrid {
  /** The window that takes its place, once the robot has gone too far. */
  moveTo?: (robot: MapPoint) => Promise<WalkedGrid> | undefined;
}

export function groundOf(
  first: WalkedGrid,
  obstacles: readonly Obstacle[] = [],
  surfaces?: Surfaces,
): Ground {
  let grid = first;
  return {
    follow: first.moveTo && (async (robot) => void (grid = (await grid.moveTo?.(robot)) ?? grid)),
    sampleAtM: grid.cellM / 2,
    surfaces,
    heightM(xM, yM) {
      let heightM = heightAt(grid, xM, yM);
      for (let index = 0; index < obstacles.length; index++) {
        const obstacle = obstacles[index];
        const isInside = (xM - obstacle.xM) ** 2 + (yM - obstacle.yM) ** 2 <= obstacle.radiusM ** 2;
        const topM = isInside ? heightAt(grid, obstacle.xM, obstacle.yM) + obstacle.heightM : NaN;
        if (topM > heightM) heightM = topM;
      }
      return heightM;
    },
  };
}
