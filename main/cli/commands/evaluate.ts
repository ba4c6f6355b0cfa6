import { Option, type Command } from 'commander';
import {
  ABLATIONS,
  BASELINES,
  missionSchema,
  NAVIGATORS,
  RAY_ABLATIONS,
  type Ablation,
  type NavigatorName,
} from '#app/mission/mission.ts';
import { runStatistics } from '#app/mission/runStatistics.ts';
import { RefusalError } from '#app/refusal.ts';
import { parseOrRefuse } from '#app/validate.ts';
import { taskCaveats } from '../caveats.ts';
import { addTuningOptions, tuningFrom, type TuningOptions } from '../missionOptions.ts';
import { parseInteger } from '../parsers.ts';
import { printProgress, printReport } from '../report.ts';
import { controllerOption, describeRuns } from '../runReport.ts';

const MOST_SEEDS = 1000;

interface EvaluateOptions extends TuningOptions {
  navigator: NavigatorName;
  controller?: string;
  seeds?: number;
  ablation?: Ablation;
}

async function evaluateCommand(suite: string, options: EvaluateOptions): Promise<void> {
  const { navigator, ablation } = options;
  const ablated = RAY_ABLATIONS.some((each) => each === ablation) ? 'rays' : 'tiered';
  if (ablation && navigator !== ablated) {
    throw new RefusalError('invalid-input', `The ablation ${ablation} needs --navigator ${ablated}.`);
  }
  const { pack, tuning } = parseOrRefuse(
    missionSchema.pick({ pack: true, tuning: true }),
    { pack: options.pack, tuning: tuningFrom(options) },
    'invalid-input',
    'The command line',
  );
  const { listTasks, usualSeedCount } = await import('#planner-worker/evaluation/tasks.ts');
  const { evaluate } = await import('#planner-worker/evaluation/evaluate.ts');
  const { packController } = await import('#planner-worker/rehearsal/packController.ts');
  const controller = options.controller ?? (await packController(pack));
  const tasks = await listTasks(suite);
  const seeds = options.seeds ?? usualSeedCount(tasks);

  let ended = 0;
  const runs = await evaluate(tasks, { navigator, pack, tuning, controller, ablation }, seeds, {
    onResult(batch) {
      ended += batch.length;
      const outcomes = batch.map(({ outcome }) => outcome).join(', ');
      printProgress(`${ended} of ${tasks.length * seeds}  ${batch[0].task}: ${outcomes}`);
    },
  });

  const statistics = runStatistics(runs);
  const meanTimeS = statistics.timeS?.mean ?? null;
  const dems = await taskCaveats(tasks, pack);
  printReport({
    json: {
      status: 'evaluated',
      navigator,
      pack,
      controller,
      ...statistics,
      meanTimeS,
      dems: dems.map(({ json }) => json),
      runs,
    },
    text: [describeRuns(statistics), ...dems.map(({ text }) => text)].join('\n'),
  });
}

export function addEvaluateCommand(program: Command): void {
  const command = program
    .command('evaluate')
    .description('score a navigator in physics on a fixed set of tasks')
    .argument(
      '<SUITE|TASKS.json>',
      'unstructured or energy; training or energy-training (other maps of the same kinds); or a task file',
    )
    .addOption(
      new Option('--navigator <N>', 'what is scored')
        .choices([...NAVIGATORS, ...BASELINES])
        .default('tiered'),
    )
    .addOption(
      new Option('--ablation <A>', 'leave out one part of tiered or of rays').choices([
        ...ABLATIONS,
        ...RAY_ABLATIONS,
      ]),
    )
    .addOption(controllerOption('by-pack'))
    .option(
      '--seeds <N>',
      'episodes for each task (default: 3, or 25 on the energy maps)',
      parseInteger(1, MOST_SEEDS),
    );
  addTuningOptions(command).action(evaluateCommand);
}
