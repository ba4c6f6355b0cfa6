import { Argument, Command } from 'commander';
import { toRefusal } from '#app/refusal.ts';
import { parseInteger } from '#main/cli/parsers.ts';
import { printRefusal, printReport } from '#main/cli/report.ts';
import type { Benchmark, BenchOptions } from './benchmark.ts';

const BENCHMARKS: Record<string, () => Promise<Benchmark>> = {
  controllers: () => import('./controllers.ts'),
  decision: () => import('./decision.ts'),
  drive: () => import('./drive.ts'),
  energy: () => import('./energy.ts'),
  fields: () => import('./fields.ts'),
  link: () => import('./link.ts'),
  models: () => import('./models.ts'),
  regional: () => import('./regional.ts'),
  roadmap: () => import('./roadmap.ts'),
  simulator: () => import('./simulator.ts'),
  suite: () => import('./suite.ts'),
  surfaces: () => import('./surfaces.ts'),
  tuning: () => import('./tuning.ts'),
};

await new Command('bench')
  .addArgument(new Argument('<name>').choices(Object.keys(BENCHMARKS)))
  .option('--json', 'print {"figures": {...}}')
  .option('--pack <NAME|DIR>', 'roadmap: what prices the moves')
  .option('--pairs <N>', 'roadmap: start-goal pairs (default: 60)', parseInteger(1, 1000))
  .option(
    '--cap <S>',
    'roadmap: the seconds that RRT* has to match our cost (default: 60)',
    parseInteger(1, 3600),
  )
  .action(async (name: string, options: BenchOptions) => {
    try {
      const figures = await (await BENCHMARKS[name]()).run(options);
      const lines = Object.entries(figures).map(([key, value]) => `${key}: ${Number(value.toPrecision(4))}`);
      printReport({ json: { figures }, text: lines.join('\n') });
    } catch (error) {
      printRefusal(toRefusal(error));
    }
  })
  .parseAsync();
