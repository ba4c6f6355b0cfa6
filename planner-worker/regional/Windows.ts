import { LRUCache } from 'lru-cache';
import type { MapPoint } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { cellAt, columnXM, rowYM, shapeOf, type GridShape } from '#app/terrain/heightGrid.ts';
import type { Surfaces } from '#app/terrain/surfaces.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import type { Relief } from '../dem/Relief.ts';
import type { Pipeline } from '../planning/Pipeline.ts';

/** A cell takes about 500 bytes with its scene and its fields, so this is 400 MB. */
const MOST_CELLS = 800_000;
/** Windows end on a lattice this wide, so that a route that shifts a little finds them again. */
const LATTICE_M = 2;

/** A rectangle of a region on the planning grid, with the caches of all that is computed on it. */
export interface Window {
  terrain: Terrain;
  pipeline: Pipeline;
  /** Those of the region that were last asked for, and their part on this window. */
  surfaces?: { whole: Surfaces; part: Surfaces };
}

/** The planning cells that hold some points, and all that lies within `marginM` of them. */
export function shapeAround({ fine }: Relief, points: readonly MapPoint[], marginM: number): GridShape {
  const span = (positionsM: number[], cells: number): number[] => {
    const [first, end] = [
      Math.floor((Math.min(...positionsM) - marginM) / LATTICE_M),
      Math.ceil((Math.max(...positionsM) + marginM) / LATTICE_M),
    ].map((lines) => clamp(Math.round((lines * LATTICE_M) / fine.cellM), 0, cells));
    return [first, end - first];
  };
  const [firstColumn, width] = span(
    points.map(({ xM }) => xM),
    fine.width,
  );
  const [firstRow, height] = span(
    points.map(({ yM }) => yM),
    fine.height,
  );
  return { width, height, cellM: fine.cellM, firstColumn, firstRow };
}

/** Whether all of one window's cells are among another's. */
export function holds(outer: GridShape, inner: GridShape): boolean {
  const west = (inner.firstColumn ?? 0) - (outer.firstColumn ?? 0);
  const south = (inner.firstRow ?? 0) - (outer.firstRow ?? 0);
  return west >= 0 && south >= 0 && west + inner.width <= outer.width && south + inner.height <= outer.height;
}

export async function cutTerrain({ overview, cut }: Relief, shape: GridShape): Promise<Terrain> {
  const unresolved = new Uint8Array(shape.width * shape.height).fill(overview.unresolved[0]);
  return { ...overview, ...(await cut(shape)), unresolved };
}

/** The overview's cell for a point of the map, whose rim it may round away. */
export function nearestCell(grid: GridShape, { xM, yM }: MapPoint): number {
  return cellAt(
    grid,
    Math.min(xM, columnXM(grid, grid.width - 1)),
    Math.min(yM, rowYM(grid, grid.height - 1)),
  );
}

export function cutSurfaces(whole: Surfaces, shape: GridShape): Surfaces {
  const { width, height } = shape;
  // One word holds a cell's four shares.
  const words = new Uint32Array(whole.shares.buffer);
  const part = new Uint32Array(width * height).map(
    (_, cell) =>
      words[
        nearestCell(whole, { xM: columnXM(shape, cell % width), yM: rowYM(shape, Math.floor(cell / width)) })
      ],
  );
  return { ...shapeOf(shape), shares: new Uint8Array(part.buffer) };
}

/** The windows of one region that were used last, within a budget of memory. */
export class Windows {
  private readonly kept = new LRUCache<string, Window>({
    maxSize: MOST_CELLS,
    // A window past the budget is kept alone.
    sizeCalculation: ({ terrain }) => clamp(terrain.heightsM.length, 1, MOST_CELLS),
  });

  constructor(
    readonly relief: Relief,
    private readonly createPipeline: () => Pipeline,
  ) {}

  async get(shape: GridShape): Promise<Window> {
    const key = JSON.stringify(shape);
    const window = this.kept.get(key) ?? {
      terrain: await cutTerrain(this.relief, shape),
      pipeline: this.createPipeline(),
    };
    this.kept.set(key, window);
    return window;
  }
}
