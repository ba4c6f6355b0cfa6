import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { BucketQueue } from './BucketQueue.ts';
import { moveCost, turnCost, type FieldGraph } from './fieldGraph.ts';

/** The least cost from each state to the goal, tolls included; Infinity where there is no way. */
export type Field = Float64Array;

/** Wider buckets revisit more cells, and narrower ones jump about in memory. */
const BUCKET_MOVES = 12;

function createQueue({ admitted, pricing, costs }: FieldGraph): BucketQueue {
  const flatMoveCost = (pricing.scale * costs.cellM) / CRUISE_SPEED_MPS;
  return new BucketQueue(admitted.length, BUCKET_MOVES * flatMoveCost);
}

/**
 * Lets each heading of a cell reach the others by turning: a lap each way round, and on into a second lap for
 * as long as that still improves something.
 */
function spreadByTurning(field: Field, first: number, turnable: number, turn: number): void {
  for (let step = 1, carried = field[first]; step < 16; step++) {
    const state = first + (step & 7);
    carried = (turnable >> ((step - 1) & 7)) & 1 ? carried + turn : Infinity;
    if (carried < field[state]) field[state] = carried;
    else if (step < 8) carried = field[state];
    else break;
  }
  for (let step = 1, carried = field[first]; step < 16; step++) {
    const state = first + (-step & 7);
    carried = (turnable >> (-step & 7)) & 1 ? carried + turn : Infinity;
    if (carried < field[state]) field[state] = carried;
    else if (step < 8) carried = field[state];
    else break;
  }
}

/**
 * A backward search that queues cells, not states. A cell's eight headings lie side by side and settle almost
 * together, so one visit does the work of eight. A cell is queued again whenever one of its states improves,
 * which keeps the result exact whatever the order.
 */
function search(graph: FieldGraph, field: Field, queue: BucketQueue, until: number): Field {
  const { admitted, offsets, turnable } = graph;
  for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
    if (until >= 0 && queue.floor > field[until]) break;
    spreadByTurning(field, cell << 3, turnable[cell], turnCost(graph, cell));
    for (let heading = 0; heading < 8; heading++) {
      const behind = cell - offsets[heading];
      const state = (behind << 3) + heading;
      const onward = field[(cell << 3) + heading];
      // About half the states behind are already as good as this one, and then the edge need not be priced.
      if (!(onward < field[state]) || ((admitted[behind] >> heading) & 1) === 0) continue;
      const value = onward + moveCost(graph, behind, heading);
      if (value >= field[state]) continue;
      field[state] = value;
      queue.push(behind, value);
    }
  }
  return field;
}

export interface SolveOptions {
  /** Stop once this state is settled. Only its own cheapest path can then be traced. */
  until?: number;
  /** Storage to reuse. */
  into?: Field;
}

export function solveField(
  graph: FieldGraph,
  goalCell: number,
  { until = -1, into }: SolveOptions = {},
): Field {
  const field = into ?? new Float64Array(graph.admitted.length * 8);
  field.fill(Infinity).fill(0, goalCell * 8, goalCell * 8 + 8);
  const queue = createQueue(graph);
  queue.push(goalCell, 0);
  return search(graph, field, queue, until);
}

/**
 * The field of a graph that has every edge of a solved one, and more. Only what the new edges improve is revisited.
 * The solved field is copied before its first change, unless `inPlace`.
 */
export function widenField(
  graph: FieldGraph,
  solved: { admitted: Uint8Array; field: Field },
  inPlace: boolean,
): Field {
  const { admitted, offsets } = graph;
  const queue = createQueue(graph);
  let field = solved.field;
  for (let cell = 0; cell < admitted.length; cell++) {
    const added = admitted[cell] & ~solved.admitted[cell];
    for (let heading = 0; added >> heading !== 0; heading++) {
      if (((added >> heading) & 1) === 0) continue;
      const value = solved.field[(cell + offsets[heading]) * 8 + heading] + moveCost(graph, cell, heading);
      if (value >= field[cell * 8 + heading]) continue;
      if (!inPlace && field === solved.field) field = field.slice();
      field[cell * 8 + heading] = value;
      queue.push(cell, value);
    }
  }
  return search(graph, field, queue, -1);
}
