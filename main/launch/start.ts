import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { buildApp } from './buildApp.ts';
import { ROOT } from './bundlePage.ts';
import { findElectron, hasDisplay, SANDBOX_FLAGS } from './findElectron.ts';

/** An exit this early is a runtime that cannot start here, not an operator who has finished. */
const FAILED_START_MS = 10_000;

// npm runs scripts from the package's folder, but the user's paths start from where they typed the command.
if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
const userArguments = process.argv.slice(2);

async function serveInstead(why: string): Promise<void> {
  const { startServer } = await import('../server/startServer.ts');
  const file = userArguments.find((argument) => !argument.startsWith('-'));
  const { url } = await startServer(0, file === undefined ? null : resolve(file));
  console.log(`${why}, so Footfall runs in a browser instead: ${url}`);
}

/** Resolves when the app has closed: false if it never got going. */
function runDesktop(electron: string): Promise<boolean> {
  const startedMs = Date.now();
  const child = spawn(electron, [ROOT, ...SANDBOX_FLAGS, ...userArguments], {
    // An editor's terminal may set this, and it turns Electron into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    stdio: 'ignore',
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => child.kill(signal));
  return new Promise((settle) => {
    child.on('error', () => settle(false));
    child.on('exit', (code) =>
      settle(code === 0 || child.killed || Date.now() - startedMs > FAILED_START_MS),
    );
  }).finally(() => process.removeAllListeners('SIGINT').removeAllListeners('SIGTERM')) as Promise<boolean>;
}

if (hasDisplay()) {
  const [electron] = await Promise.all([findElectron(), buildApp()]);
  if (electron === undefined) await serveInstead("Electron's runtime could not be downloaded");
  else if (!(await runDesktop(electron))) await serveInstead('Electron cannot start on this machine');
} else {
  await serveInstead('There is no display');
}
