import type { PackCard } from '#app/planner/packCard.ts';
import { ASSUMPTIONS } from '#app/planner/demPreview.ts';
import { gravityWarning } from '#app/terrain/body.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import type { Task } from '#planner-worker/evaluation/tasks.ts';
import type { Report } from './report.ts';

export const UNSEEN_ROCKS = 'no run meets the real rocks, which the DEM is too coarse to show';

const OPTIONS = { [ASSUMPTIONS.cellSizeM]: '--cell-size', [ASSUMPTIONS.zScale]: '--z-scale' };

export function describeAssumptions(assumptions: string[]): string[] {
  return assumptions.map((assumption) => `Assumed    ${assumption} (${OPTIONS[assumption]} replaces this)`);
}

/** Adds what a report's figures rest on: all that was assumed of the DEM, and a pack's gravity that is not its body's. */
export function withCaveats(
  { json, text }: Report,
  { terrain, pack }: { terrain: Pick<Terrain, 'assumptions' | 'body'>; pack?: { card: PackCard } },
): Report {
  const { assumptions = [], body } = terrain;
  const warning = pack && gravityWarning(pack.card, body)?.full;
  return {
    json: { ...json, assumptions, body: body ?? null, gravityWarning: warning ?? null },
    text: [text, ...describeAssumptions(assumptions), ...(warning ? [`Gravity    ${warning}`] : [])].join(
      '\n',
    ),
  };
}

/** The same for each DEM of a task file. */
export async function taskCaveats(tasks: Task[], packName: string): Promise<Report[]> {
  const sources = tasks.flatMap((task) => (task.kind === 'file' ? task.mission.terrain : []));
  if (sources.length === 0) return [];
  const { loadTerrain } = await import('#planner-worker/dem/loadTerrain.ts');
  const { loadPack } = await import('#planner-worker/packs/loadPack.ts');
  const pack = await loadPack(packName);
  const reports: Report[] = [];
  for (const source of new Map(sources.map((each) => [JSON.stringify(each), each])).values()) {
    const terrain = await loadTerrain(source);
    const { name } = terrain;
    const unresolved = terrain.unresolved.includes(1);
    const text = `DEM        ${name}${unresolved ? `, unresolved: ${UNSEEN_ROCKS}` : ''}`;
    reports.push(withCaveats({ json: { name, unresolved }, text }, { terrain, pack }));
  }
  return reports;
}
