import { Command, CommanderError } from 'commander';
import { RefusalError, toRefusal } from '#app/refusal.ts';
import { repeatPointOptions } from './parsers.ts';
import { printRefusal } from './report.ts';

export function createProgram(name: string): Command {
  return new Command(name)
    .option('--json', 'print one JSON object on standard output')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => undefined })
    .exitOverride();
}

/** Whatever goes wrong ends as a refusal, never as a stack trace. */
export async function runProgram(program: Command): Promise<void> {
  try {
    await program.parseAsync(repeatPointOptions(process.argv));
  } catch (error) {
    if (!(error instanceof CommanderError)) printRefusal(toRefusal(error));
    else if (error.code === 'commander.help') process.exitCode = error.exitCode;
    else if (error.exitCode !== 0) {
      printRefusal(new RefusalError('invalid-input', error.message.replace(/^error: /, '')).refusal);
    }
  }
}
