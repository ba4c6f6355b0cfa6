export type Figures = Record<string, number>;

/** A benchmark measures us and its peer in one run. It reports progress on standard error. */
export interface Benchmark {
  run(): Promise<Figures>;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}
