export type Figures = Record<string, number>;

/** Only `roadmap` takes any. */
export interface BenchOptions {
  pack?: string;
  pairs?: number;
  /** In seconds. */
  cap?: number;
}

/** A benchmark measures us and its peer in one run. It reports progress on standard error. */
export interface Benchmark {
  run(options: BenchOptions): Promise<Figures>;
}

/** The quickest of several runs, which leaves out compiling and the machine's other work. */
export async function bestMs(repeats: number, work: () => unknown): Promise<number> {
  let leastMs = Infinity;
  for (let repeat = 0; repeat < repeats; repeat++) {
    const begunMs = performance.now();
    await work();
    leastMs = Math.min(leastMs, performance.now() - begunMs);
  }
  return leastMs;
}
