import { setImmediate } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import type { Frontier } from '#app/planner/plan.ts';
import type { FrontierReport, FrontierRequest } from './FrontierThread.ts';
import { traceFrontier } from './traceFrontier.ts';

let newestId = 0;

async function search({ id, problem }: FrontierRequest): Promise<void> {
  newestId = id;
  const report = (frontier: Frontier, isComplete: boolean): void =>
    parentPort?.postMessage({ id, frontier, isComplete } satisfies FrontierReport);

  let latest: Frontier | undefined;
  // Each pause lets a newer request in, and this search then gives way.
  await setImmediate();
  if (id !== newestId) return;
  for (const frontier of traceFrontier(problem)) {
    if (frontier.points.length !== latest?.points.length) report(frontier, false);
    latest = frontier;
    await setImmediate();
    if (id !== newestId) return;
  }
  if (latest) report(latest, true);
}

parentPort?.on('message', (request: FrontierRequest) => void search(request));
