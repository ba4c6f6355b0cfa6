import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { RefusalError } from '#app/refusal.ts';
import { printProgress } from '#main/cli/report.ts';
import { moveCost, turnCost, type FieldGraph } from '#planner-worker/fields/fieldGraph.ts';

const timesSchema = z.object({ fullMs: z.number(), reducedMs: z.number() });

function pythonWithScipy(): string {
  if (process.env.FOOTFALL_PYTHON) return process.env.FOOTFALL_PYTHON;
  const prefix = join(homedir(), '.cache', 'footfall-scipy');
  const python = join(prefix, 'bin', 'python');
  if (existsSync(python)) return python;
  printProgress(`Installing SciPy from conda-forge into ${prefix}`);
  try {
    execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'scipy']);
  } catch {
    throw new RefusalError(
      'invalid-input',
      'This benchmark needs SciPy. Install micromamba, or set FOOTFALL_PYTHON to a Python that has SciPy.',
    );
  }
  return python;
}

/** SciPy's field for a graph, and its best time on the full 8 x 8 form and on the three-edge form. */
export function scipyField(
  graph: FieldGraph,
  goalCell: number,
  repeats: number,
): z.output<typeof timesSchema> & { field: Float64Array } {
  const perState = (bits: Uint8Array, cost: (cell: number, heading: number) => number): Float64Array =>
    new Float64Array(bits.length * 8).map((_, state) =>
      (bits[state >> 3] >> (state & 7)) & 1 ? cost(state >> 3, state & 7) : Infinity,
    );
  const folder = mkdtempSync(join(tmpdir(), 'footfall-bench-'));
  try {
    writeFileSync(
      join(folder, 'moves'),
      perState(graph.admitted, (cell, heading) => moveCost(graph, cell, heading)),
    );
    writeFileSync(
      join(folder, 'turns'),
      perState(graph.turnable, (cell) => turnCost(graph, cell)),
    );
    const script = join(import.meta.dirname, 'scipy_dijkstra.py');
    const output = execFileSync(pythonWithScipy(), [
      script,
      folder,
      ...[graph.costs.width, goalCell, repeats].map(String),
    ]);
    const field = new Float64Array(new Uint8Array(readFileSync(join(folder, 'field'))).buffer);
    return { ...timesSchema.parse(JSON.parse(output.toString())), field };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
