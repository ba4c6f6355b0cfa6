/** The best order in which to visit a mission's goals. */
export interface GoalOrder {
  /** The goals' present indices. */
  order: number[];
  /** The fields' weighted cost of this order, and of the mission's own: Infinity where that has no route. */
  costS: number;
  formerCostS: number;
  /** Every order was weighed. Among many goals, the search is local. */
  isExact: boolean;
}
