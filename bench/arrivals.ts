import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { DEFAULT_TUNING } from '#app/mission/mission.ts';
import { OUTCOMES } from '#app/mission/run.ts';
import { runStatistics } from '#app/mission/runStatistics.ts';
import { sharedPath } from '#app/testing/sharedFiles.ts';
import { printProgress } from '#main/cli/report.ts';
import { evaluate, type Entrant, type EvaluatedRun } from '#planner-worker/evaluation/evaluate.ts';
import { listTasks } from '#planner-worker/evaluation/tasks.ts';
import { writeWhole } from '#simulator/node/files.ts';

const PAGE = join(import.meta.dirname, '../docs/arrivals.md');
const SEEDS = 3;
const DEFAULTS: Entrant = {
  navigator: 'tiered',
  pack: 'geometric',
  tuning: DEFAULT_TUNING,
  controller: 'blind',
};
const RIVAL = '`reachability`';

const ENTRANTS: Record<string, Partial<Entrant>> = {
  '`straight`': { navigator: 'straight' },
  [RIVAL]: { navigator: 'reachability' },
  '`tiered`, `geometric`, λ = 0': { tuning: { ...DEFAULT_TUNING, lambda: 0 } },
  '`tiered`, `geometric`, λ = 1': {},
};

const SETS = [
  {
    title: 'Generated terrain',
    source: 'unstructured',
    about:
      "The 36 tasks of the [suite](terrains.md), which end at 60 s. Each seed moves the start by up to 0.15 m, turns it by up to 30°, and takes another of the six physical variants, whose detail the planner's map lacks.",
  },
  {
    title: 'Real terrain',
    source: sharedPath('dem/tasks.json'),
    about:
      "Twenty tasks of 21 to 69 m on the DEMs of a Mars yard, a natural slope and a rover yard, from `shared/dem/tasks.json`. Each ends at three times its corridor's length over 0.8 m/s. Each seed has its own [survey errors](methods.md#survey-errors).",
  },
];

const INTRODUCTION = `# Arrivals

\`npm run arrivals\` writes this page. The \`blind\` controller walks every task with ${SEEDS} seeds, under the same executive and guard.
Nothing was trained or tuned on these maps. Intervals are 95%, and treat the episodes as independent, which seeds of one task are not.
Times and contacts count arrivals only, and the paired time counts the episodes in which both navigators arrive.`;

/** The mean difference in time, with its interval. */
function pairedTime(runs: EvaluatedRun[], rival: EvaluatedRun[]): string {
  const gapsS = runs.flatMap((run, index) =>
    run.outcome === 'arrived' && rival[index].outcome === 'arrived' ? run.timeS - rival[index].timeS : [],
  );
  if (runs === rival || gapsS.length < 2) return '';
  const meanS = gapsS.reduce((sum, gapS) => sum + gapS) / gapsS.length;
  const variance = gapsS.reduce((sum, gapS) => sum + (gapS - meanS) ** 2, 0) / (gapsS.length - 1);
  return `${meanS > 0 ? '+' : ''}${meanS.toFixed(1)} ± ${(1.96 * Math.sqrt(variance / gapsS.length)).toFixed(1)} s`;
}

function rowOf(name: string, runs: EvaluatedRun[], rival: EvaluatedRun[]): string[] {
  const { arrived, episodes, arrivalInterval, outcomes, nonFootContacts, timeS } = runStatistics(runs);
  const failures = OUTCOMES.filter((outcome) => outcome !== 'arrived' && outcomes[outcome] > 0);
  return [
    name,
    `${arrived} of ${episodes}`,
    `${Math.floor(100 * arrivalInterval.low)} to ${Math.ceil(100 * arrivalInterval.high)}%`,
    timeS ? `${timeS.mean.toFixed(1)} s` : '',
    pairedTime(runs, rival),
    String(nonFootContacts),
    failures.map((outcome) => `${outcomes[outcome]} ${outcome}`).join(', '),
  ];
}

async function sectionOf({ title, source, about }: (typeof SETS)[number]): Promise<string> {
  const tasks = await listTasks(source);
  const results: Record<string, EvaluatedRun[]> = {};
  for (const [name, entrant] of Object.entries(ENTRANTS)) {
    results[name] = await evaluate(tasks, { ...DEFAULTS, ...entrant }, SEEDS);
    printProgress(`${title}, ${name}: ${runStatistics(results[name]).arrived} of ${results[name].length}`);
  }
  const header = [
    'Navigator',
    'Arrived',
    'Interval',
    'Mean time',
    `Paired time against ${RIVAL}`,
    'With contact',
    'Failures',
  ];
  const rows = Object.entries(results).map(([name, runs]) => rowOf(name, runs, results[RIVAL]));
  const table = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  const feasible = new Set(
    Object.values(results).flatMap((runs) =>
      runs.filter(({ outcome }) => outcome === 'arrived').map(({ task }) => task),
    ),
  );
  return [
    `## ${title}`,
    about,
    table.join('\n'),
    `Some run arrives in ${feasible.size} of the ${tasks.length} tasks.`,
  ].join('\n\n');
}

const sections = [INTRODUCTION];
for (const set of SETS) sections.push(await sectionOf(set));
const style = { ...(await resolveConfig(PAGE)), filepath: PAGE, proseWrap: 'always' } as const;
await writeWhole(PAGE, await format(sections.join('\n\n'), style));
