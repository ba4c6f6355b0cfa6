import FlatQueue from 'flatqueue';

const RING_SIZE = 256;
const IN_HEAP = -1;

/**
 * A queue of integers below `capacity`, for keys that mostly rise in small steps. Items come out a bucket at a
 * time, in no particular order within it. Pushing an item that is waiting can only bring it forward, and a key
 * below the current bucket joins that bucket.
 */
export class BucketQueue {
  /** Every item that was not pushed late has a key of at least this. */
  floor = 0;

  private readonly buckets: Int32Array[] = Array.from({ length: RING_SIZE }, () => new Int32Array(16));
  private readonly sizes = new Int32Array(RING_SIZE);
  /** Items beyond the ring's reach. */
  private readonly heap = new FlatQueue<number>();
  /** For each item: the number of the bucket that it waits in, `IN_HEAP`, or 0. Its other entries are stale. */
  private readonly waitsIn: Int32Array;
  private readonly bucketWidth: number;
  private readonly bucketsPerKey: number;
  private current = 1;
  private taken = 0;
  private entries = 0;

  constructor(capacity: number, bucketWidth: number) {
    this.waitsIn = new Int32Array(capacity);
    this.bucketWidth = bucketWidth;
    this.bucketsPerKey = 1 / bucketWidth;
  }

  push(item: number, key: number): void {
    const ahead = (key - this.floor) * this.bucketsPerKey;
    const waitingIn = this.waitsIn[item];
    if (ahead >= RING_SIZE) {
      if (waitingIn > 0) return;
      this.waitsIn[item] = IN_HEAP;
      this.heap.push(item, key);
      return;
    }
    const bucket = this.current + (ahead > 0 ? ahead | 0 : 0);
    if (waitingIn <= 0 || bucket < waitingIn) this.append(item, bucket);
  }

  /** Returns -1 when empty. */
  pop(): number {
    for (;;) {
      const slot = this.current & (RING_SIZE - 1);
      if (this.taken < this.sizes[slot]) {
        const item = this.buckets[slot][this.taken++];
        if (this.waitsIn[item] !== this.current) continue;
        this.waitsIn[item] = 0;
        return item;
      }
      if (!this.advance(slot)) return -1;
    }
  }

  private append(item: number, bucket: number): void {
    const slot = bucket & (RING_SIZE - 1);
    const size = this.sizes[slot]++;
    if (size === this.buckets[slot].length) this.grow(slot);
    this.buckets[slot][size] = item;
    this.waitsIn[item] = bucket;
    this.entries++;
  }

  private grow(slot: number): void {
    const larger = new Int32Array(8 * this.buckets[slot].length);
    larger.set(this.buckets[slot]);
    this.buckets[slot] = larger;
  }

  /** Leaves an emptied slot for the next bucket, or leaps to the heap's least key when the whole ring is empty. */
  private advance(slot: number): boolean {
    const { heap } = this;
    this.entries -= this.sizes[slot];
    this.sizes[slot] = 0;
    this.taken = 0;
    this.current++;
    this.floor = this.entries > 0 ? this.floor + this.bucketWidth : (heap.peekValue() ?? Infinity);

    const horizon = this.floor + (RING_SIZE - 1) * this.bucketWidth;
    for (let key = heap.peekValue(); key !== undefined && key <= horizon; key = heap.peekValue()) {
      const item = heap.pop() ?? 0;
      if (this.waitsIn[item] !== 0) this.push(item, key);
    }
    return this.floor < Infinity;
  }
}
