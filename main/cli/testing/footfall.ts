import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '../../..');
const DIRECTLY = [
  process.execPath,
  '--import',
  join(ROOT, 'node_modules/tsx/dist/loader.mjs'),
  join(ROOT, 'main/cli/footfall.ts'),
];
/** As a user of a checkout runs it, which takes a second longer. */
export const THROUGH_NPM = ['npm', '--prefix', ROOT, 'run', '-s', 'cli', '--'];

export function footfall(args, cwd = ROOT, [program, ...leading] = DIRECTLY) {
  const { status, stdout, stderr } = spawnSync(program, [...leading, ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  return { status, stdout, stderr, json: args.includes('--json') ? JSON.parse(stdout) : undefined };
}
