import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { ADMISSION_LEVELS, isAdmitted, type AdmissionLevel } from '#app/planner/risk.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { cellAt, cellCentre, columnAt, rowAt, type GridShape } from '#app/terrain/heightGrid.ts';
import type { Relief } from '../dem/Relief.ts';
import type { Admission } from '../fields/admission.ts';
import { neighbourOffsets } from '../fields/edgeCosts.ts';
import { reversed } from '../fields/reversed.ts';
import { solveField } from '../fields/solveField.ts';
import { levelGraph, type SolvedField } from '../fields/tieredFields.ts';
import { ALL_HEADINGS } from '../ground/legalMoves.ts';
import { findStepOut } from '../ground/stepOut.ts';
import type { Scene } from '../planning/scene.ts';
import { valueOf } from './guideLine.ts';
import { nearestCell } from './Windows.ts';

/** A pack rates the ground this near a window's rim as if the map ended there. */
export const APRON_M = 2.5;
/** On eight headings many exits cost the same. Each metre from the guide line's end counts as this many walked. */
const PULL = 0.3;
/** An exit with no room to turn counts as this much further. */
const CRAMPED_M = 50;
/** An edge of the overview does not exist if its end lies this many cells further from the robot than its start. */
const DETOUR_CELLS = 6;
/** A way round that costs no more than this is not worth solving the overview again. */
const MOST_EXCESS_CELLS = 2.5;

/** Where a robot can get to within one window, at one admission level, and at what cost. */
export class Reach {
  private readonly solved: SolvedField;
  /** The overview's cells of which any part is reached, with the least that this costs. */
  private readonly reached = new Map<number, number>();
  /** The cost of a level metre. */
  private readonly perM: number;
  private readonly cells: number[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly relief: Relief,
    from: MapPoint,
    private readonly level: AdmissionLevel,
  ) {
    const { terrain, ground, network, tuning } = scene;
    const { xM, yM } = findStepOut(ground, from) ?? from;
    const graph = levelGraph(reversed(network), level, tuning);
    this.solved = { graph, field: solveField(graph, cellAt(terrain, xM, yM)) };
    this.perM = graph.pricing.scale / CRUISE_SPEED_MPS;
    this.reached.set(nearestCell(relief.overview, from), 0);
    for (let cell = 0; cell < ground.closed.length; cell++) {
      const value = valueOf(this.solved, cell);
      if (value === Infinity) continue;
      this.cells.push(cell);
      const holder = nearestCell(relief.overview, cellCentre(terrain, cell));
      if (value < (this.reached.get(holder) ?? Infinity)) this.reached.set(holder, value);
    }
  }

  includes({ xM, yM }: MapPoint): boolean {
    return valueOf(this.solved, cellAt(this.scene.terrain, xM, yM)) < Infinity;
  }

  /** The best place to leave the window, of those from which the overview's field leaves no more to go than from `aim`. */
  exit(onward: SolvedField, aim: MapPoint & { cell: number }): MapPoint | undefined {
    const { terrain, ground } = this.scene;
    const { overview } = this.relief;
    const most = valueOf(onward, aim.cell);
    const lefts = new Map([...this.reached.keys()].map((cell) => [cell, valueOf(onward, cell)]));
    let best: MapPoint | undefined;
    let least = Infinity;
    for (const cell of this.cells) {
      const point = cellCentre(terrain, cell);
      const left = lefts.get(nearestCell(overview, point)) ?? Infinity;
      if (left > most || !this.isInside(point)) continue;
      const awayM = distanceM(point, aim);
      // The overview's field is level across a cell, which alone would draw every exit to a cell's near corner.
      const extraM =
        PULL * awayM +
        Math.min(awayM, overview.cellM) +
        (ground.turnable[cell] === ALL_HEADINGS ? 0 : CRAMPED_M);
      const value = valueOf(this.solved, cell) + left + this.perM * extraM;
      if (value < least) [best, least] = [point, value];
    }
    return best;
  }

  /** Whether an exit costs far more than the overview's field promised, for an edge of its `path` that does not exist. */
  isDetour(exit: MapPoint, path: number[], onward: SolvedField): boolean {
    const { overview } = this.relief;
    const promised = valueOf(onward, path[0]) - valueOf(onward, nearestCell(overview, exit));
    const excess = valueOf(this.solved, cellAt(this.scene.terrain, exit.xM, exit.yM)) - promised;
    return (
      excess > MOST_EXCESS_CELLS * overview.cellM * this.perM &&
      path.some((cell, step) => step > 0 && this.refutes(path[step - 1], cell))
    );
  }

  /** Whether the window shows that there is no way, short of a detour, from one cell of the overview to its neighbour. */
  private refutes(cell: number, next: number): boolean {
    const { overview } = this.relief;
    const [here, there] = [cell, next].map((each) => this.reached.get(each) ?? Infinity);
    if (here === Infinity || !this.isInside(cellCentre(overview, next))) return false;
    // At the high level a longer way may be the one with less high risk, which says nothing of the short one.
    return this.level === 'high'
      ? there === Infinity
      : there - here > DETOUR_CELLS * overview.cellM * this.perM;
  }

  /**
   * Takes the edges that it refutes from the overview, at this level and the stricter ones, and says whether there were
   * any. The cell of a `missed` point counts as not reached, though another part of it may be.
   */
  cut(admission: Admission, missed?: MapPoint): boolean {
    const { overview } = this.relief;
    const offsets = neighbourOffsets(overview.width);
    const levels = ADMISSION_LEVELS.filter((level) => isAdmitted(level, this.level));
    const missedCell = missed && !this.includes(missed) ? nearestCell(overview, missed) : -1;
    let isCut = false;
    for (const cell of this.reached.keys()) {
      offsets.forEach((offset, heading) => {
        if (((admission[this.level][cell] >> heading) & 1) === 0) return;
        if (cell + offset !== missedCell && !this.refutes(cell, cell + offset)) return;
        for (const level of levels) admission[level][cell] &= ~(1 << heading);
        isCut = true;
      });
    }
    return isCut;
  }

  /** Clear of the window's rim, wherever that is not the map's own. */
  private isInside({ xM, yM }: MapPoint): boolean {
    const window: GridShape = this.scene.terrain;
    const { width, height, firstColumn = 0, firstRow = 0, cellM } = window;
    const { fine } = this.relief;
    const apron = APRON_M / cellM;
    const isWithin = (at: number, first: number, cells: number, all: number): boolean =>
      (first === 0 || at > apron) && (first + cells === all || at < cells - apron);
    return (
      isWithin(columnAt(window, xM), firstColumn, width, fine.width) &&
      isWithin(rowAt(window, yM), firstRow, height, fine.height)
    );
  }
}
