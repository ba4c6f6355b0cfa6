import { LRUCache } from 'lru-cache';
import type { Tile } from '#app/planner/mapTiles.ts';

const MOST_KEPT = 128;
/** Fewer than are kept, or tiles in sight would push each other out for ever. */
const MOST_WANTED = 96;
/** While more are on their way, arrivals are told in batches, since each telling draws a frame. */
const TELLING_MS = 200;

/** Of a tile, or of the one that holds it some levels up. */
function keyOf({ level, column, row }: Tile, levelsUp = 0): number {
  return ((column >> levelsUp) * 2 ** 16 + (row >> levelsUp)) * 64 + level + levelsUp;
}

/** Loads the tiles that are in sight, one at a time and coarsest first, and keeps those that were seen last. */
export class TileStore<Value extends { dispose(): void }> {
  private readonly loaded = new LRUCache<number, Value>({
    max: MOST_KEPT,
    dispose: (value) => value.dispose(),
  });
  private readonly failed = new Set<number>();
  private wanted: Tile[] = [];
  private isLoading = false;

  constructor(
    private readonly topLevel: number,
    /** Nothing, for a tile that cannot be had. It is not asked for again. */
    private readonly load: (tile: Tile) => Promise<Value | undefined>,
    private readonly onArrival: () => void,
  ) {}

  /** The tile itself, or else the nearest above it that is at hand. */
  covering(tile: Tile): Value | undefined {
    for (let levelsUp = 0; tile.level + levelsUp <= this.topLevel; levelsUp++) {
      const value = this.loaded.peek(keyOf(tile, levelsUp));
      if (value) return value;
    }
    return undefined;
  }

  /** Takes the place of what was wanted before. Resolves when the loading that it began has ended. */
  async want(tiles: Tile[], most = MOST_WANTED): Promise<void> {
    const distinct = new Map(tiles.map((tile) => [keyOf(tile), tile]));
    this.wanted = [...distinct.values()].sort((a, b) => b.level - a.level).slice(0, most);
    for (const tile of this.wanted) this.loaded.get(keyOf(tile));
    if (this.isLoading) return;
    this.isLoading = true;
    let toldMs = performance.now();
    let hasNews = false;
    for (let tile = this.next(); tile; tile = this.next()) {
      const value = await this.load(tile);
      if (value) this.loaded.set(keyOf(tile), value);
      else this.failed.add(keyOf(tile));
      hasNews ||= value !== undefined;
      if (!hasNews || (this.next() && performance.now() - toldMs < TELLING_MS)) continue;
      [toldMs, hasNews] = [performance.now(), false];
      this.onArrival();
    }
    this.isLoading = false;
  }

  /** Frees what is kept. The store can go on being used. */
  dispose(): void {
    this.wanted = [];
    this.loaded.clear();
    this.failed.clear();
  }

  private next(): Tile | undefined {
    return this.wanted.find((tile) => !this.loaded.has(keyOf(tile)) && !this.failed.has(keyOf(tile)));
  }
}
