import type { Tuning } from '#app/mission/mission.ts';
import type { Remaining, RouteTotals } from '#app/planner/plan.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import type { EdgeCosts } from './edgeCosts.ts';

/** The one cost, `base + λ E / (ε₀ v₀)` seconds, as weights on what an edge or a leg takes. */
export interface Pricing {
  base: 'timeS' | 'lengthM';
  perBase: number;
  perJoule: number;
  /** For a second of turning on the spot, which has no length but draws the standing power. */
  perTurnS: number;
  /** 1 + λ: the cost of one second's walk on flat ground. */
  scale: number;
}

export function createPricing(costs: EdgeCosts, { lambda, base }: Pick<Tuning, 'lambda' | 'base'>): Pricing {
  const perJoule = lambda / costs.cruisePowerW;
  const isTime = base === 'time';
  return {
    base: isTime ? 'timeS' : 'lengthM',
    perBase: isTime ? 1 : 1 / CRUISE_SPEED_MPS,
    perJoule,
    perTurnS: (isTime ? 1 : 0) + perJoule * costs.standingPowerW,
    scale: 1 + lambda,
  };
}

export function price(pricing: Pricing, totals: RouteTotals): number {
  return pricing.perBase * totals[pricing.base] + pricing.perJoule * totals.energyJ;
}

/**
 * "Fewest high-risk metres, then least cost" fits in one float64: each such centimetre is charged more than
 * any route can cost (a million seconds on the flat), so one comparison orders both.
 */
export function tollPerCm(pricing: Pricing): number {
  return 2 ** 20 * pricing.scale;
}

/** Splits a field's value into its two parts. */
export function remainingOf(pricing: Pricing, value: number): Remaining {
  if (value === Infinity) return { costS: Infinity, highRiskM: 0 };
  const centimetres = Math.floor(value / tollPerCm(pricing));
  return { costS: value - centimetres * tollPerCm(pricing), highRiskM: centimetres / 100 };
}
