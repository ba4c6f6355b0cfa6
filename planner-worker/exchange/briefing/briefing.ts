import type { Rehearsed } from '#app/exchange/exports.ts';
import type { Endurance } from '#app/planner/endurance.ts';
import type { PackCard } from '#app/planner/packCard.ts';
import type { Frontier } from '#app/planner/plan.ts';
import type { Refusal } from '#app/refusal.ts';
import type { Journey } from '../write/journey.ts';

/** All that a briefing says. */
export interface Briefing extends Journey {
  pack: PackCard;
  /** The risk layer, for the worst heading. */
  classes: Uint8Array;
  endurance: Endurance;
  /** The energy to get home from each point of the route. A one-way mission has none. */
  homeJ?: number[];
  frontier: Frontier | Refusal;
  rehearsed?: Rehearsed;
  madeAt: Date;
}
