import { HEADING_DX, HEADING_DY } from '#app/geometry/angles.ts';
import type { MapPoint, Pose } from '#app/geometry/frames.ts';
import { RefusalError, type RefusalDetails } from '#app/refusal.ts';
import { cellAt, cellCentre, type GridShape } from '#app/terrain/heightGrid.ts';
import { createFieldGraph, type EdgeSets } from '../fields/fieldGraph.ts';
import { solveField } from '../fields/solveField.ts';
import { connectingLevel, type SolvedField } from '../fields/tieredFields.ts';
import { edgeBetween, tracePath } from '../fields/tracePath.ts';
import { closedAt, closedCause } from '../ground/closedMask.ts';
import { someClosedUnder, walkSweep } from '../ground/footprint.ts';
import { ALL_HEADINGS } from '../ground/legalMoves.ts';
import { findStepOut } from '../ground/stepOut.ts';
import type { Destination } from '../navigators/tiered/TieredNavigator.ts';
import { stateOf } from './legs.ts';
import type { Scene } from './scene.ts';
import { describeClosed, describePoint } from './waypoints.ts';

interface Blockage extends Pick<RefusalDetails, 'blockedAt' | 'opensWith'> {
  text: string;
}

/** The edges of the cheapest path from a state that are not among `allowed`. */
function edgesOutside(solved: SolvedField, state: number, allowed: Uint8Array): number[] {
  const path = tracePath(solved, state);
  const edges = path.slice(1).map((next, step) => edgeBetween(path[step], next));
  return edges.filter((edge) => ((allowed[edge >> 3] >> (edge & 7)) & 1) === 0);
}

/** Where a path over `sets.admitted` leaves `sets.untolled` for the fewest metres. */
function leastBreach(
  { terrain }: Scene,
  { goal, fields }: Destination,
  state: number,
  sets: EdgeSets,
): number[] {
  const { costs, pricing } = fields.low.graph;
  const graph = createFieldGraph(costs, pricing, sets);
  return edgesOutside(
    { graph, field: solveField(graph, cellAt(terrain, goal.xM, goal.yM)) },
    state,
    sets.untolled,
  );
}

export function stretch({ terrain }: Scene, edges: number[]): { blockedAt: MapPoint[]; where: string } {
  const blockedAt = edges.map((edge) => cellCentre(terrain, edge >> 3));
  return { blockedAt, where: `near ${describePoint(terrain, blockedAt[blockedAt.length >> 1])}` };
}

export function riskierLevel(scene: Scene, { fields }: Destination, state: number): Blockage | undefined {
  const level = connectingLevel(fields, state, 'high');
  if (!level) return undefined;
  const { maxAdmission } = scene.tuning;
  const { blockedAt, where } = stretch(
    scene,
    edgesOutside(fields[level], state, scene.network.admission[maxAdmission]),
  );
  return {
    text: `every way crosses ${level}-risk ground, such as ${where}, and the mission admits up to ${maxAdmission} risk. The ${level} admission level would open a route.`,
    blockedAt,
    opensWith: { maxAdmission: level },
  };
}

function prohibitedGround(scene: Scene, destination: Destination, state: number): Blockage | undefined {
  const { ground, network, survey } = scene;
  const sets = { admitted: ground.movable, untolled: network.admission.high, turnable: ground.turnable };
  const edges = leastBreach(scene, destination, state, sets);
  if (edges.length === 0) return undefined;
  const worst = Math.max(...edges.map((edge) => survey.priors.failure[edge]));
  const prohibitedFailure = Math.min(1, Math.ceil(100 * worst) / 100);
  const { blockedAt, where } = stretch(scene, edges);
  return {
    text: `prohibited ground blocks every way; the shortest crossing is ${where}. The high admission level would open it only with the prohibited threshold raised to ${prohibitedFailure}. Moving the goal is safer.`,
    blockedAt,
    opensWith: { maxAdmission: 'high', prohibitedFailure },
  };
}

/** Every edge that stays clear of the outermost cells. */
function everyEdge({ width, height }: GridShape): Uint8Array {
  const isInner = (column: number, row: number): boolean =>
    column > 0 && column < width - 1 && row > 0 && row < height - 1;
  return new Uint8Array(width * height).map((_, cell) => {
    const [column, row] = [cell % width, Math.floor(cell / width)];
    if (!isInner(column, row)) return 0;
    return HEADING_DX.reduce(
      (bits, dx, h) => (isInner(column + dx, row + HEADING_DY[h]) ? bits | (1 << h) : bits),
      0,
    );
  });
}

/** The fewest metres of edges that would have to be added to `open` for a way to the goal. */
export function thinnestBarrier(
  scene: Scene,
  destination: Destination,
  state: number,
  open: Uint8Array,
): number[] {
  const turnable = new Uint8Array(open.length).fill(ALL_HEADINGS);
  return leastBreach(scene, destination, state, {
    admitted: everyEdge(scene.ground),
    untolled: open,
    turnable,
  });
}

function closedGround(scene: Scene, destination: Destination, state: number): Blockage {
  const { ground } = scene;
  const edges = thinnestBarrier(scene, destination, state, ground.movable);
  if (edges.length === 0) {
    return {
      text: 'the only way has a bend too tight for the robot to turn in. No admission level opens it; move the start or the goal, or change the start heading.',
    };
  }
  const causes = new Set<string>();
  for (const edge of edges) {
    const from = cellCentre(ground, edge >> 3);
    const to = {
      xM: from.xM + HEADING_DX[edge & 7] * ground.cellM,
      yM: from.yM + HEADING_DY[edge & 7] * ground.cellM,
    };
    someClosedUnder(ground, walkSweep(from, to), (column, row) => {
      causes.add(describeClosed(scene, closedCause(closedAt(ground, column, row))));
      return false;
    });
  }
  const { blockedAt, where } = stretch(scene, edges);
  return {
    text: `closed ground blocks every way. Where it is thinnest, ${where}, it is ${[...causes].join(' and ')}. No admission level opens it; move the goal or change the zones.`,
    blockedAt,
  };
}

export function refuseBlocked(waypoint: number, { text, ...details }: Blockage): RefusalError {
  return new RefusalError('no-route', `There is no route to goal ${waypoint + 1}: ${text}`, {
    waypoint,
    ...details,
  });
}

/** Why a navigator found nothing from a pose: what blocks the way, and what would open it. */
export function explainNoRoute(scene: Scene, destination: Destination, from: Pose): RefusalError {
  const { terrain, ground, tuning } = scene;
  const waypoint = destination.goalIndex;
  const state = stateOf(terrain, { ...from, ...findStepOut(ground, from) });

  if (connectingLevel(destination.fields, state, tuning.maxAdmission)) {
    return new RefusalError(
      'no-eligible-candidate',
      `On the way to goal ${waypoint + 1}, the navigator found no way on at ${describePoint(terrain, from)}, and following the field from there failed too. Add a goal in more open ground nearby, change the start heading, or choose another navigator.`,
      { waypoint, blockedAt: [{ xM: from.xM, yM: from.yM }] },
    );
  }
  return refuseBlocked(
    waypoint,
    riskierLevel(scene, destination, state) ??
      prohibitedGround(scene, destination, state) ??
      closedGround(scene, destination, state),
  );
}
