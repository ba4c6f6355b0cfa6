/** What lies over the terrain ignores its depth, so this order alone says what covers what. */
export const DRAW_ORDER = { shadow: 1, route: 2, track: 3, candidates: 4, robot: 5 } as const;
