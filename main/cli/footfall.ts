#!/usr/bin/env node
import manifest from '../../package.json' with { type: 'json' };
import { checkPlatform } from './checkPlatform.ts';
import { addBridgeCommand } from './commands/bridge.ts';
import { addDriveCommand } from './commands/drive.ts';
import { addEmulateCommand } from './commands/emulate.ts';
import { addEvaluateCommand } from './commands/evaluate.ts';
import { addExportCommand } from './commands/export.ts';
import { addFrontierCommand } from './commands/frontier.ts';
import { addImportCommand } from './commands/import.ts';
import { addInspectCommand } from './commands/inspect.ts';
import { addPlanCommand } from './commands/plan.ts';
import { addRefitCommand } from './commands/refit.ts';
import { addServeCommand } from './commands/serve.ts';
import { addSimulateCommand } from './commands/simulate.ts';
import { addTrainCommand } from './commands/train.ts';
import { createProgram, runProgram } from './runProgram.ts';

// npm runs scripts from the package's folder, but the user's paths start from where they typed the command.
if (process.env.npm_lifecycle_event === 'cli' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

const program = createProgram('footfall')
  .description('Mission planner for the Unitree Go2')
  .version(manifest.version)
  .hook('preAction', checkPlatform);

addInspectCommand(program);
addPlanCommand(program);
addFrontierCommand(program);
addSimulateCommand(program);
addImportCommand(program);
addExportCommand(program);
addEvaluateCommand(program);
addTrainCommand(program);
addRefitCommand(program);
addDriveCommand(program);
addEmulateCommand(program);
addBridgeCommand(program);
addServeCommand(program);

await runProgram(program);
