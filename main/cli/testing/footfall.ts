import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '../../..');

/** Runs the command line as a user of a checkout does, from `cwd`. */
export function footfall(args, cwd = ROOT) {
  const command = ['--prefix', ROOT, 'run', '-s', 'cli', '--', ...args];
  const { status, stdout, stderr } = spawnSync('npm', command, { cwd, encoding: 'utf8', maxBuffer: 1e8 });
  return { status, stdout, stderr, json: args.includes('--json') ? JSON.parse(stdout) : undefined };
}
