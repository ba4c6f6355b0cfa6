import { Argument, type Command } from 'commander';
import { EARTH_GRAVITY_MPS2 } from '#app/robot/go2.ts';
import type { ControllerCard } from '#models/training/controller/card.ts';
import type { TrainingProgress } from '#models/training/controller/trainController.ts';
import { SHIPPED_CONTROLLERS, type ShippedController } from '#simulator/controller/shipped.ts';
import { parseGravity, parseInteger } from '../parsers.ts';
import { printProgress, printReport } from '../report.ts';
import { addTrainPackCommand } from './trainPack.ts';

/** As for the shipped controllers. */
const DEFAULT_STEPS: Record<ShippedController, number> = { blind: 6_000_000, perceptive: 9_000_000 };
const MOST_STEPS = 10_000_000_000;

interface ControllerOptions {
  out: string;
  steps?: number;
  seed: number;
  gravity: number;
}

function describeProgress({ steps, meanReward, reached }: TrainingProgress, ofSteps: number): string {
  const millions = (count: number): string => (count / 1e6).toFixed(1);
  return (
    `${millions(steps)} of ${millions(ofSteps)} M steps, reward ${meanReward.toFixed(4)}; training on ` +
    `${reached.stepsUp.toFixed(2)} m steps, ${reached.rough.toFixed(2)} m roughness, ${reached.slopeUp.toFixed(0)}° slopes`
  );
}

function describeCard({ kind, limits, hills, handling }: ControllerCard, folder: string): string {
  return [
    `Controller  ${kind}, in ${folder}`,
    `Steps       ${limits.stepUpM} m up, ${limits.stepDownM} m down`,
    `Slopes      ${limits.slopeUpDeg}° up, ${limits.slopeDownDeg}° down`,
    `Roughness   ${limits.roughnessM} m`,
    `Hills       ${hills.arrived} of ${hills.goals} arrived, ${Math.round(100 * hills.contactRate)}% of them with non-foot contact`,
    `Power       ${handling.standingW} W standing, ${handling.cruiseW} W at ${handling.cruiseMps} m/s`,
  ].join('\n');
}

export function addTrainCommand(program: Command): void {
  const train = program.command('train').description('train a model in simulation');
  addTrainPackCommand(train);
  train
    .command('controller')
    .description('train a walking controller; the same command resumes an interrupted run')
    .addArgument(new Argument('[kind]', 'what it senses').choices(SHIPPED_CONTROLLERS).default('blind'))
    .requiredOption('--out <DIR>', 'where the controller, its card and its checkpoint go')
    .option(
      '--steps <N>',
      'control steps to learn from (default: as many as the shipped one)',
      parseInteger(1, MOST_STEPS),
    )
    .option('--seed <N>', 'picks the first weights and the training ground', parseInteger(0, 2 ** 31 - 1), 1)
    .option('--gravity <M/S2>', 'gravity to train and measure in', parseGravity, EARTH_GRAVITY_MPS2)
    .action(async (kind: ShippedController, options: ControllerOptions) => {
      const { out, steps = DEFAULT_STEPS[kind], seed, gravity } = options;
      const { trainController } = await import('#models/training/controller/trainController.ts');
      const { writeCard } = await import('#models/training/controller/card.ts');
      const job = { kind, steps, seed, gravityMps2: gravity };
      const stepsTaken = await trainController(job, out, (progress) =>
        printProgress(describeProgress(progress, steps)),
      );
      printProgress('Measuring its limits');
      const card = await writeCard({ ...job, steps: stepsTaken }, out);
      printReport({ json: card, text: describeCard(card, out) });
    });
}
