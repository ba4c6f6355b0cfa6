export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

/** Interpolates between the two nearest of one or more values. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const rank = share * (sorted.length - 1);
  return lerp(sorted[Math.floor(rank)], sorted[Math.ceil(rank)], rank % 1);
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function indexOfLeast<Item>(items: Item[], measure: (item: Item) => number): number {
  const measures = items.map(measure);
  return measures.reduce((best, value, index) => (value < measures[best] ? index : best), 0);
}
