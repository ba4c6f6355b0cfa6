import FlatQueue from 'flatqueue';

const RING_SIZE = 256;

/**
 * A queue of integers for keys that mostly rise in small steps. Items come out a bucket at a time, in no
 * particular order within it; one pushed with a key below the current bucket joins that bucket.
 */
export class BucketQueue {
  /** Every item still queued has a key of at least this. */
  floor = 0;

  private readonly buckets: Int32Array[] = Array.from({ length: RING_SIZE }, () => new Int32Array(64));
  private readonly sizes = new Int32Array(RING_SIZE);
  /** Items beyond the ring's reach. */
  private readonly distant = new FlatQueue<number>();
  private readonly bucketWidth: number;
  private readonly bucketsPerKey: number;
  private current = 0;
  private taken = 0;
  private inRing = 0;

  constructor(bucketWidth: number) {
    this.bucketWidth = bucketWidth;
    this.bucketsPerKey = 1 / bucketWidth;
  }

  push(item: number, key: number): void {
    const ahead = (key - this.floor) * this.bucketsPerKey;
    if (ahead >= RING_SIZE) {
      this.distant.push(item, key);
      return;
    }
    const slot = (this.current + (ahead > 0 ? ahead | 0 : 0)) & (RING_SIZE - 1);
    const size = this.sizes[slot]++;
    if (size === this.buckets[slot].length) this.grow(slot);
    this.buckets[slot][size] = item;
    this.inRing++;
  }

  /** Returns -1 when empty. */
  pop(): number {
    while (this.taken === this.sizes[this.current]) {
      if (!this.advance()) return -1;
    }
    this.inRing--;
    return this.buckets[this.current][this.taken++];
  }

  private grow(slot: number): void {
    const larger = new Int32Array(2 * this.buckets[slot].length);
    larger.set(this.buckets[slot]);
    this.buckets[slot] = larger;
  }

  private advance(): boolean {
    const { distant } = this;
    this.sizes[this.current] = 0;
    this.taken = 0;
    this.current = (this.current + 1) & (RING_SIZE - 1);
    this.floor = this.inRing > 0 ? this.floor + this.bucketWidth : (distant.peekValue() ?? Infinity);

    const horizon = this.floor + (RING_SIZE - 1) * this.bucketWidth;
    for (let key = distant.peekValue(); key !== undefined && key <= horizon; key = distant.peekValue()) {
      this.push(distant.pop() ?? -1, key);
    }
    return this.inRing > 0;
  }
}
