import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { BucketQueue } from './BucketQueue.ts';
import { moveCost, turnCost, type FieldGraph } from './fieldGraph.ts';

/** The least cost from each state to the goal, tolls included; Infinity where there is no way. */
export type Field = Float64Array;

/**
 * A backward search that queues cells, not states. A cell's eight headings share a cache line and settle almost
 * together, so one visit does the work of eight. A cell is queued again whenever one of its states improves,
 * which keeps the result exact whatever the order.
 */
class Search {
  private readonly graph: FieldGraph;
  private readonly field: Field;
  private readonly queue: BucketQueue;
  /** For each cell, the headings that have improved since its last visit. */
  private readonly improved: Uint8Array;
  /** The key that each waiting cell was last queued with. */
  private readonly queuedAt: Float64Array;

  constructor(graph: FieldGraph, field: Field) {
    this.graph = graph;
    this.field = field;
    this.queue = new BucketQueue((graph.pricing.scale * graph.costs.cellM) / CRUISE_SPEED_MPS / 2);
    this.improved = new Uint8Array(graph.admitted.length);
    this.queuedAt = new Float64Array(graph.admitted.length);
  }

  /** Lowers a state's value, if the offer is lower. */
  offer(cell: number, heading: number, value: number): void {
    const { field, improved, queuedAt } = this;
    if (value >= field[cell * 8 + heading]) return;
    field[cell * 8 + heading] = value;
    if (improved[cell] === 0 || value < queuedAt[cell]) {
      queuedAt[cell] = value;
      this.queue.push(cell, value);
    }
    improved[cell] |= 1 << heading;
  }

  /** Runs until nothing can improve, or until nothing can improve the state `until`. */
  run(until: number): void {
    const { graph, field, queue, improved } = this;
    const { admitted, offsets } = graph;
    for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
      if (improved[cell] === 0) continue;
      if (until >= 0 && queue.floor > field[until]) return;
      const changed = this.spreadByTurning(cell);
      for (let heading = 0; heading < 8; heading++) {
        const behind = cell - offsets[heading];
        if ((changed & admitted[behind] & (1 << heading)) === 0) continue;
        // Most states behind are already as good as this one, and then the edge need not be priced.
        const value = field[cell * 8 + heading];
        if (value < field[behind * 8 + heading])
          this.offer(behind, heading, value + moveCost(graph, behind, heading));
      }
    }
  }

  /** Passes each improvement round the cell's headings, both ways. Returns all the headings that changed. */
  private spreadByTurning(cell: number): number {
    const { field } = this;
    const first = cell * 8;
    const turnable = this.graph.turnable[cell];
    const step = turnCost(this.graph, cell);
    let changed = this.improved[cell];
    this.improved[cell] = 0;

    for (let waiting = changed; waiting !== 0;) {
      let source = 31 - Math.clz32(waiting);
      for (let rest = waiting ^ (1 << source); rest !== 0;) {
        const heading = 31 - Math.clz32(rest);
        rest ^= 1 << heading;
        if (field[first + heading] < field[first + source]) source = heading;
      }
      let reached = 1 << source;
      for (
        let heading = source, value = field[first + source] + step;
        (turnable >> heading) & 1;
        value += step
      ) {
        heading = (heading + 1) & 7;
        if (value >= field[first + heading]) break;
        field[first + heading] = value;
        reached |= 1 << heading;
      }
      for (
        let heading = (source + 7) & 7, value = field[first + source] + step;
        (turnable >> heading) & 1;
        value += step
      ) {
        if (value >= field[first + heading]) break;
        field[first + heading] = value;
        reached |= 1 << heading;
        heading = (heading + 7) & 7;
      }
      changed |= reached;
      waiting &= ~reached;
    }
    return changed;
  }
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
  const field = (into ?? new Float64Array(graph.admitted.length * 8)).fill(Infinity);
  const search = new Search(graph, field);
  for (let heading = 0; heading < 8; heading++) search.offer(goalCell, heading, 0);
  search.run(until);
  return field;
}

/** The field of a graph that has every edge of a solved one, and more. Only what the new edges improve is revisited. */
export function widenField(graph: FieldGraph, solved: { admitted: Uint8Array; field: Field }): Field {
  const { admitted, offsets } = graph;
  let search: Search | undefined;
  let field = solved.field;
  for (let cell = 0; cell < admitted.length; cell++) {
    const added = admitted[cell] & ~solved.admitted[cell];
    for (let heading = 0; added >> heading !== 0; heading++) {
      if (((added >> heading) & 1) === 0) continue;
      const value = solved.field[(cell + offsets[heading]) * 8 + heading] + moveCost(graph, cell, heading);
      if (value >= field[cell * 8 + heading]) continue;
      if (!search) {
        field = field.slice();
        search = new Search(graph, field);
      }
      search.offer(cell, heading, value);
    }
  }
  search?.run(-1);
  return field;
}
