import { Command, CommanderError } from 'commander';
import { RefusalError, toRefusal } from '#app/refusal.ts';
import { addBridgeCommand } from './commands/bridge.ts';
import { addDriveCommand } from './commands/drive.ts';
import { addEmulateCommand } from './commands/emulate.ts';
import { addEvaluateCommand } from './commands/evaluate.ts';
import { addFrontierCommand } from './commands/frontier.ts';
import { addInspectCommand } from './commands/inspect.ts';
import { addPlanCommand } from './commands/plan.ts';
import { addRefitCommand } from './commands/refit.ts';
import { addServeCommand } from './commands/serve.ts';
import { addSimulateCommand } from './commands/simulate.ts';
import { addTrainCommand } from './commands/train.ts';
import { repeatPointOptions } from './parsers.ts';
import { printRefusal } from './report.ts';

// npm runs scripts from the package's folder, but the user's paths start from where they typed the command.
if (process.env.npm_lifecycle_event === 'cli' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

const program = new Command('footfall')
  .description('Mission planner for the Unitree Go2')
  .option('--json', 'print one JSON object on standard output')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: () => undefined })
  .exitOverride();

addInspectCommand(program);
addPlanCommand(program);
addFrontierCommand(program);
addSimulateCommand(program);
addEvaluateCommand(program);
addTrainCommand(program);
addRefitCommand(program);
addDriveCommand(program);
addEmulateCommand(program);
addBridgeCommand(program);
addServeCommand(program);

try {
  await program.parseAsync(repeatPointOptions(process.argv));
} catch (error) {
  if (!(error instanceof CommanderError)) printRefusal(toRefusal(error));
  else if (error.code === 'commander.help') process.exitCode = error.exitCode;
  else if (error.exitCode !== 0) {
    printRefusal(new RefusalError('invalid-input', error.message.replace(/^error: /, '')).refusal);
  }
}
