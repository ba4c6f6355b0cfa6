import { HEADING_STEP_RAD, nearestHeading, wrapRad } from '#app/geometry/angles.ts';
import { bearingRad, type MapPoint } from '#app/geometry/frames.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { cellCentre, type GridShape } from '#app/terrain/heightGrid.ts';
import { moveCost, turnCost } from '../fields/fieldGraph.ts';
import { valueAt, type SolvedField } from '../fields/tieredFields.ts';
import { bestState, tracePath } from '../fields/tracePath.ts';

/** A hop ends on one of these squares around its start, in cells. */
const HOP_REACHES = [24, 8, 3];
/** The goal itself is tried from this far. */
const GOAL_REACH_CELLS = 100;

/** Of the best few hops, each cell that needs a closer look counts against one by this share of its cost. */
const PLAINNESS = { hops: 8, share: 0.03 };
/** A hop may cost this many cells more than the field's own way. */
const MOST_DETOUR_CELLS = 3;

/** The ground that a guide line is drawn on. */
export interface Chart {
  grid: GridShape;
  solved: SolvedField;
  /** The edges that hops keep to: all but those of high risk. */
  safe: Uint8Array;
  isPlain(edge: number): boolean;
}

/** One cell further along the guide line. */
export interface Step extends MapPoint {
  cell: number;
  /** It was entered by a high-risk edge. */
  isRisky: boolean;
  isPlain: boolean;
  /** A straight hop ends here. */
  isCorner: boolean;
}

type Offset = [columns: number, rows: number];

const HOPS = HOP_REACHES.flatMap((reach) => {
  const line = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
  const square = line.flatMap((columns) => line.map((rows): Offset => [columns, rows]));
  return square.filter((offset) => Math.max(...offset.map(Math.abs)) === reach);
});

/** The least that a field leaves to go from a cell, whichever way the robot faces. */
export function valueOf(solved: SolvedField, cell: number): number {
  return valueAt(solved, bestState(solved, cell));
}

/** The edges of the cells that a straight line passes, if all of them are among `allowed`. */
function edgesAlong(
  { graph }: SolvedField,
  allowed: Uint8Array,
  from: number,
  [columns, rows]: Offset,
): number[] | undefined {
  const count = Math.max(Math.abs(columns), Math.abs(rows));
  const edges: number[] = [];
  for (let step = 0, cell = from; step < count; step++) {
    const advance = (cells: number): number =>
      Math.round((cells * (step + 1)) / count) - Math.round((cells * step) / count);
    const heading = nearestHeading(Math.atan2(advance(rows), advance(columns)));
    if (((allowed[cell] >> heading) & 1) === 0) return undefined;
    edges.push(cell * 8 + heading);
    cell += graph.offsets[heading];
  }
  return edges;
}

/** As the tiered navigator chooses: the straight hop that costs least with what it leaves, or else the field's next edge. */
function bestHop(chart: Chart, from: number, yawRad: number, goal: number): number[] {
  const { solved, safe } = chart;
  const { graph } = solved;
  const { width } = graph.costs;
  const toGoal: Offset = [
    (goal % width) - (from % width),
    Math.floor(goal / width) - Math.floor(from / width),
  ];
  const isGoalNear = Math.max(...toGoal.map(Math.abs)) <= GOAL_REACH_CELLS;
  const here = valueOf(solved, from);
  const hops: { edges: number[]; value: number }[] = [];
  for (const offset of isGoalNear ? [toGoal, ...HOPS] : HOPS) {
    const left = valueOf(solved, from + offset[1] * width + offset[0]);
    const edges = left < here ? edgesAlong(solved, safe, from, offset) : undefined;
    if (!edges) continue;
    const [long, short] = offset.map(Math.abs).sort((a, b) => b - a);
    const straightening = Math.hypot(long, short) / (long + (Math.SQRT2 - 1) * short);
    const turns = Math.abs(wrapRad(Math.atan2(offset[1], offset[0]) - yawRad)) / HEADING_STEP_RAD;
    const value =
      left +
      turns * turnCost(graph, from) +
      straightening * edges.reduce((sum, edge) => sum + moveCost(graph, edge >> 3, edge & 7), 0);
    hops.push({ edges, value });
  }
  const [, next] = tracePath(solved, bestState(solved, from), 1);
  const onward = valueAt(solved, next) + moveCost(graph, from, next & 7);
  const cellCost = (graph.pricing.scale * graph.costs.cellM) / CRUISE_SPEED_MPS;
  const best = hops.sort((one, other) => one.value - other.value).at(0);
  // Where every hop goes far round what the field goes through, the field is right.
  if (!best || best.value > onward + MOST_DETOUR_CELLS * cellCost) return [from * 8 + (next & 7)];
  const rated = hops.slice(0, PLAINNESS.hops).map(({ edges, value }) => ({
    edges,
    value: value + PLAINNESS.share * cellCost * edges.filter((edge) => !chart.isPlain(edge)).length,
  }));
  return rated.reduce((least, hop) => (hop.value < least.value ? hop : least)).edges;
}

/**
 * The way down a field from a connected cell, for `lengthM` or to its goal. It goes in straight hops, since the field's
 * own path keeps to eight headings and is up to 8% longer.
 */
export function guideLine(
  chart: Chart,
  { from, yawRad, goal, lengthM }: Record<'from' | 'yawRad' | 'goal' | 'lengthM', number>,
): Step[] {
  const { grid, solved, safe } = chart;
  const steps: Step[] = [];
  for (
    let cell = from;
    cell !== goal && steps.length * grid.cellM < lengthM;
    cell = steps[steps.length - 1].cell
  ) {
    const edges = bestHop(chart, cell, yawRad, goal);
    const cells = edges.map((edge) => (edge >> 3) + solved.graph.offsets[edge & 7]);
    const [start, end] = [cellCentre(grid, cell), cellCentre(grid, cells[cells.length - 1])];
    yawRad = bearingRad(start, end);
    edges.forEach((edge, index) => {
      const share = (index + 1) / edges.length;
      steps.push({
        xM: start.xM + share * (end.xM - start.xM),
        yM: start.yM + share * (end.yM - start.yM),
        cell: cells[index],
        isRisky: ((safe[edge >> 3] >> (edge & 7)) & 1) === 0,
        isPlain: chart.isPlain(edge) && chart.isPlain(cells[index] * 8 + (edge & 7)),
        isCorner: share === 1,
      });
    });
  }
  return steps;
}
