import { fork, type ChildProcess } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** Starts `NAME.ts`, which lies beside the calling module; in a build, `NAME.js`. Messages may hold typed arrays. */
export function forkProgram(name: string, callerUrl: string): ChildProcess {
  const isSource = callerUrl.endsWith('.ts');
  const loader = isSource
    ? ['--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href]
    : [];
  return fork(fileURLToPath(new URL(`${name}.${isSource ? 'ts' : 'js'}`, callerUrl)), {
    execArgv: loader,
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
}
