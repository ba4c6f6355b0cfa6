import { ROUTE_COLOUR } from '#app/planner/groundStyles.ts';

export * from '#app/planner/groundStyles.ts';

export const RUN_COLOURS = { route: ROUTE_COLOUR, track: '#171c29' };
