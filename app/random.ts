export interface Random {
  /** Uniform in [low, high); [0, 1) by default. */
  uniform(low?: number, high?: number): number;
  /** Uniform over 0 to `count` - 1. */
  index(count: number): number;
  /** Standard normal. */
  normal(): number;
}

/** Scrambles 32 bits, so that neighbouring inputs give unrelated outputs. */
function scramble(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/** A repeatable stream. Further integers pick independent streams: `createRandom(seed, robot)`. */
export function createRandom(...seeds: number[]): Random {
  let counter = seeds.reduce((state, seed) => scramble(state + scramble(seed) + 0x9e3779b9), 0);
  const key = scramble(counter + 1);
  const uniform = (low = 0, high = 1): number => {
    counter = (counter + 0x9e3779b9) | 0;
    return low + ((high - low) * scramble(scramble(counter) ^ key)) / 2 ** 32;
  };
  return {
    uniform,
    index: (count) => Math.floor(uniform(0, count)),
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
  };
}
