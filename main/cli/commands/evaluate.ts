import { Option, type Command } from 'commander';
import {
  ABLATIONS,
  BASELINES,
  missionSchema,
  NAVIGATORS,
  type Ablation,
  type NavigatorName,
} from '#app/mission/mission.ts';
import { runStatistics } from '#app/mission/runStatistics.ts';
import { parseOrRefuse } from '#app/validate.ts';
import { addTuningOptions, tuningFrom, type TuningOptions } from '../missionOptions.ts';
import { parseInteger } from '../parsers.ts';
import { printProgress, printReport } from '../report.ts';
import { controllerOption, describeRuns } from '../runReport.ts';

const MOST_SEEDS = 1000;

interface EvaluateOptions extends TuningOptions {
  navigator: NavigatorName;
  controller: string;
  seeds: number;
  ablation?: Ablation;
}

async function evaluateCommand(suite: string, options: EvaluateOptions): Promise<void> {
  const { navigator, controller, seeds, ablation } = options;
  const { pack, tuning } = parseOrRefuse(
    missionSchema.pick({ pack: true, tuning: true }),
    { pack: options.pack, tuning: tuningFrom(options) },
    'invalid-input',
    'The command line',
  );
  const { listTasks } = await import('#planner-worker/evaluation/tasks.ts');
  const { evaluate } = await import('#planner-worker/evaluation/evaluate.ts');
  const tasks = await listTasks(suite);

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
  printReport({
    json: { status: 'evaluated', navigator, pack, controller, ...statistics, meanTimeS, runs },
    text: describeRuns(statistics),
  });
}

export function addEvaluateCommand(program: Command): void {
  const command = program
    .command('evaluate')
    .description('score a navigator in physics on a fixed set of tasks')
    .argument('<SUITE|TASKS.json>', 'unstructured, training (other maps of the same kinds), or a task file')
    .addOption(
      new Option('--navigator <N>', 'what is scored')
        .choices([...NAVIGATORS, ...BASELINES])
        .default('tiered'),
    )
    .addOption(new Option('--ablation <A>', 'leave out one part of the tiered method').choices(ABLATIONS))
    .addOption(controllerOption())
    .option('--seeds <N>', 'episodes for each task', parseInteger(1, MOST_SEEDS), 3);
  addTuningOptions(command).action(evaluateCommand);
}
