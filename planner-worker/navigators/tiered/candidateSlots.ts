import { HEADING_COUNT, HEADING_STEP_RAD, toRad } from '#app/geometry/angles.ts';
import { bearingRad, distanceM, pointAlong, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { Candidate, CandidateSource } from '#app/planner/plan.ts';
import { ARRIVAL_RADIUS_M, LOCAL_GOAL_REACH_M } from '#app/robot/referenceTracker.ts';
import { cellAt, cellCentre, type GridShape } from '#app/terrain/heightGrid.ts';

/** Leaves room for the move to a cell's centre. */
const FURTHEST_SAMPLE_M = 7.1;

function straightAndBothSides(anglesDeg: number[]): number[] {
  return [0, ...anglesDeg.flatMap((angleDeg) => [angleDeg, -angleDeg])].map(toRad);
}

// The paper fixes the counts (28 x 5, 8 x 3, 12, 13 x 2 and 1); the angles and distances are ours.
const BODY_ANGLES_RAD = [
  ...straightAndBothSides([7.5, 15, 22.5, 30, 40, 50, 60, 75, 90, 105, 120, 140, 160]),
  Math.PI,
];
const BODY_DISTANCES_M = [0.9, 1.6, 2.6, 4.4, FURTHEST_SAMPLE_M];
const WORLD_ANGLES_RAD = Array.from({ length: HEADING_COUNT }, (_, heading) => heading * HEADING_STEP_RAD);
const WORLD_DISTANCES_M = [0.55, 1.3, 3.2];
const GOAL_RAY_SAMPLES = 12;
const GOAL_FAN_ANGLES_RAD = straightAndBothSides([15, 30, 45, 60, 75, 90]);
const GOAL_FAN_DISTANCES_M = [0.6, 1.2];

export interface Slot extends MapPoint {
  source: CandidateSource;
}

function fan(source: CandidateSource, centre: Pose, anglesRad: number[], distancesM: number[]): Slot[] {
  return anglesRad.flatMap((angleRad) =>
    distancesM.map((lengthM) => ({ source, ...pointAlong(centre, centre.yawRad + angleRad, lengthM) })),
  );
}

/** 202 slots, and the goal itself once it is in reach. The order breaks ties and decides which twin is kept. */
export function candidateSlots(robot: Pose, goal: MapPoint): Slot[] {
  const goalM = distanceM(robot, goal);
  const facingGoal = { ...robot, yawRad: bearingRad(robot, goal) };
  const raySpacingM = Math.min(FURTHEST_SAMPLE_M / GOAL_RAY_SAMPLES, goalM / (GOAL_RAY_SAMPLES + 1));
  const rayDistancesM = Array.from({ length: GOAL_RAY_SAMPLES }, (_, sample) => (sample + 1) * raySpacingM);
  return [
    ...(goalM <= LOCAL_GOAL_REACH_M ? [{ source: 'goal' as const, xM: goal.xM, yM: goal.yM }] : []),
    ...fan('body', robot, BODY_ANGLES_RAD, BODY_DISTANCES_M),
    ...fan('world', { ...robot, yawRad: 0 }, WORLD_ANGLES_RAD, WORLD_DISTANCES_M),
    ...fan('goal-ray', facingGoal, [0], rayDistancesM),
    ...fan('goal-fan', facingGoal, GOAL_FAN_ANGLES_RAD, GOAL_FAN_DISTANCES_M),
  ];
}

/** A slot on the grid. It has no verdict while it is still in the running. */
export type PlacedSlot = Slot & Partial<Pick<Candidate, 'verdict'>>;

/** Moves each slot to its cell's centre, and marks those off the map or in a cell that is already taken. */
export function placeSlots(grid: GridShape, robot: MapPoint, slots: Slot[]): PlacedSlot[] {
  const taken = new Set<number>();
  return slots.map((slot) => {
    const cell = cellAt(grid, slot.xM, slot.yM);
    if (cell < 0) return { ...slot, verdict: 'off-map' };
    const placed = { source: slot.source, ...cellCentre(grid, cell) };
    const isAlreadyThere = slot.source !== 'goal' && distanceM(robot, placed) <= ARRIVAL_RADIUS_M;
    if (taken.has(cell) || isAlreadyThere) return { ...placed, verdict: 'merged' };
    taken.add(cell);
    return placed;
  });
}
