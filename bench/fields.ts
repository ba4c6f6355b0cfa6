import { ADMISSION_LEVELS } from '#app/planner/risk.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { printProgress } from '#main/cli/report.ts';
import { remainingOf } from '#planner-worker/fields/pricing.ts';
import { solveField } from '#planner-worker/fields/solveField.ts';
import { solveTieredFields, valueAt, type SolvedField } from '#planner-worker/fields/tieredFields.ts';
import { Pipeline } from '#planner-worker/planning/Pipeline.ts';
import { bestMs, type Figures } from './benchmark.ts';
import { scipyField } from './peers/scipy.ts';
import { roughField } from './roughField.ts';

const SIDES_CELLS = [240, 760];
/** Each side counts its best of this many runs. */
const REPEATS = 5;

/** Relative to the cost alone, which a toll would dwarf. A state that only one side connects counts as 1. */
function worstError(solved: SolvedField, reference: Float64Array): number {
  const { graph, field } = solved;
  return field.reduce((worst, _, state) => {
    const value = valueAt(solved, state);
    if (value === reference[state]) return worst;
    const error = Math.abs(value - reference[state]) / remainingOf(graph.pricing, reference[state]).costS;
    return Math.max(worst, error < 1 ? error : 1);
  }, 0);
}

async function measure(sideCells: number): Promise<Figures> {
  printProgress(`${sideCells} x ${sideCells}`);
  const { scene, goal } = await roughField(new Pipeline(), sideCells / 10);
  const goalCell = cellAt(scene.terrain, goal.xM, goal.yM);
  const fields = solveTieredFields(scene.network, scene.tuning, goalCell);
  const levels: Figures[] = [];
  for (const level of ADMISSION_LEVELS) {
    const aloneMs = await bestMs(REPEATS, () => solveField(fields[level].graph, goalCell));
    const { field, ...times } = scipyField(fields[level].graph, goalCell, REPEATS);
    levels.push({ ...times, aloneMs, error: worstError(fields[level], field) });
  }
  const oursMs = await bestMs(REPEATS, () => solveTieredFields(scene.network, scene.tuning, goalCell));
  const scipyMs = levels.reduce((sum, { fullMs }) => sum + fullMs, 0);
  return {
    oursMs,
    scipyMs,
    speedup: scipyMs / oursMs,
    leastSpeedupOfOneLevel: Math.min(...levels.map(({ fullMs, aloneMs }) => fullMs / aloneMs)),
    speedupOnReducedGraph: levels.reduce((sum, { reducedMs }) => sum + reducedMs, 0) / oursMs,
    connectedShare: fields.high.field.filter(Number.isFinite).length / fields.high.field.length,
    error: Math.max(...levels.map(({ error }) => error)),
  };
}

/** All three admission levels on one thread, against SciPy's Dijkstra on the same graphs. */
export async function run(): Promise<Figures> {
  const figures: Figures = { speedupVsScipy: Infinity, maxRelativeError: 0 };
  for (const side of SIDES_CELLS) {
    const { error, ...measured } = await measure(side);
    figures.speedupVsScipy = Math.min(figures.speedupVsScipy, measured.speedup);
    figures.maxRelativeError = Math.max(figures.maxRelativeError, error);
    for (const [key, value] of Object.entries(measured)) figures[`${key}${side}`] = value;
  }
  return figures;
}
