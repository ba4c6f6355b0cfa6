import { Worker, type WorkerOptions } from 'node:worker_threads';

/**
 * Starts `NAME.worker.ts`, which lies beside the calling module. The build puts every worker and every
 * chunk in one folder, so the same holds there for `NAME.worker.js`.
 */
export function startWorker(name: string, callerUrl: string, given: WorkerOptions = {}): Worker {
  // The GeoTIFF library cannot be loaded in a thread that has no `workerData`.
  const options = { workerData: {}, ...given };
  if (!callerUrl.endsWith('.ts')) return new Worker(new URL(`${name}.worker.js`, callerUrl), options);

  // On Node 20 a thread does not inherit the TypeScript loader, so it registers its own.
  const entry = JSON.stringify(new URL(`${name}.worker.ts`, callerUrl).href);
  const tsx = JSON.stringify(new URL('../../node_modules/tsx/dist/esm/api/index.mjs', import.meta.url).href);
  const loader = `import(${tsx}).then(({ register }) => register() && import(${entry}))`;
  return new Worker(loader, { ...options, eval: true, execArgv: [] });
}
