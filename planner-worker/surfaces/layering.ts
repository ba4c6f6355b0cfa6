import type { Stroke } from '#app/mission/surfaceLayers.ts';
import type { GridShape } from '#app/terrain/heightGrid.ts';
import {
  CLASS_COUNT,
  SURFACE_CLASSES,
  WHOLE_SHARE,
  type SurfaceClass,
  type Surfaces,
} from '#app/terrain/surfaces.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { paintAround, painter, sidesOf, type Paint } from '../ground/polygons.ts';

/** What one file says of each cell, laid out as `Surfaces.shares`. What its shares leave short of a whole, it leaves open. */
export type Overlay = Uint8Array;

export function emptyOverlay({ width, height }: GridShape): Overlay {
  return new Uint8Array(width * height * CLASS_COUNT);
}

/** Rounds running totals, so that a cell's shares add up to their rounded sum. */
export function writeShares(shares: Uint8Array, cell: number, values: Float64Array, scale: number): void {
  for (let index = 0, total = 0, written = 0; index < CLASS_COUNT; index++) {
    total += scale * values[index];
    shares[cell * CLASS_COUNT + index] = Math.round(total) - written;
    written = Math.round(total);
  }
}

/** One word for each cell, so that a run of cells is one fill. */
function cellWords(shares: Uint8Array): Uint32Array {
  return new Uint32Array(shares.buffer);
}

function certainWord(surface: SurfaceClass): number {
  return cellWords(Uint8Array.from(SURFACE_CLASSES, (each) => (each === surface ? WHOLE_SHARE : 0)))[0];
}

export function classPainter(shape: GridShape, shares: Uint8Array, surface: SurfaceClass): Paint {
  return painter(shape, cellWords(shares), certainWord(surface));
}

/** An overlay takes its room from firm ground first, so that one probability file for each class adds up. */
function layOverlay(shares: Uint8Array, overlay: Overlay): void {
  for (let first = 0; first < shares.length; first += CLASS_COUNT) {
    let room = WHOLE_SHARE;
    for (let at = first; at < first + CLASS_COUNT; at++) room -= overlay[at];
    if (room === WHOLE_SHARE) continue;
    const kept = Math.min(1, room / Math.max(1, WHOLE_SHARE - shares[first]));
    let firm = WHOLE_SHARE;
    for (let at = first + 1; at < first + CLASS_COUNT; at++) {
      shares[at] = Math.floor(kept * shares[at]) + overlay[at];
      firm -= shares[at];
    }
    shares[first] = firm;
  }
}

function layStroke(terrain: Terrain, shares: Uint8Array, { surface, radiusM, points }: Stroke): void {
  const { frame, cellM, height } = terrain;
  const paint = classPainter(terrain, shares, surface);
  const sides = sidesOf(points, frame, terrain);
  // The last side closes the ring, unless it is a lone dab's only one.
  for (const side of sides.length > 1 ? sides.slice(0, -1) : sides)
    paintAround(side, radiusM / cellM, height, paint);
}

/** Lays each layer on firm ground in turn. Gives nothing where all of it stays firm. */
export function laySurfaces(terrain: Terrain, layers: readonly (Stroke | Overlay)[]): Surfaces | undefined {
  const { width, height, cellM } = terrain;
  const shares = emptyOverlay(terrain);
  const firm = certainWord('firm');
  cellWords(shares).fill(firm);
  for (const layer of layers) {
    if (layer instanceof Uint8Array) layOverlay(shares, layer);
    else layStroke(terrain, shares, layer);
  }
  return cellWords(shares).some((word) => word !== firm) ? { width, height, cellM, shares } : undefined;
}
