import { availableParallelism } from 'node:os';
import { parentPort, type Worker } from 'node:worker_threads';
import { RefusalError, toRefusal, type Refusal } from '#app/refusal.ts';
import { startWorker } from './startWorker.ts';

type Reply<Result> = { result: Result } | { refusal: Refusal };

export interface PoolOptions<Result> {
  /** One for each core by default. */
  threads?: number;
  /** Called as each job ends, in no set order. */
  onResult?: (result: Result, index: number) => void;
  /** Stops the threads at once, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

/**
 * Spreads jobs over threads that run `NAME.worker.ts` beside the caller, and gives the results in the jobs' order.
 * The first job to fail ends the rest. No thread outlives the call.
 */
export async function runJobs<Result>(
  name: string,
  callerUrl: string,
  jobs: readonly unknown[],
  { threads = availableParallelism(), onResult, signal }: PoolOptions<Result> = {},
): Promise<Result[]> {
  signal?.throwIfAborted();
  const workers = Array.from({ length: Math.min(threads, jobs.length) }, () => startWorker(name, callerUrl));
  const results = new Array<Result>(jobs.length);
  const stop = (): Promise<number[]> => Promise.all(workers.map((worker) => worker.terminate()));
  const onAbort = (): void => void stop();
  let next = 0;

  async function keepBusy(worker: Worker): Promise<void> {
    while (next < jobs.length) {
      const index = next++;
      results[index] = await ask<Result>(worker, jobs[index]);
      onResult?.(results[index], index);
    }
  }

  signal?.addEventListener('abort', onAbort);
  try {
    await Promise.all(workers.map(keepBusy));
    return results;
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener('abort', onAbort);
    await stop();
  }
}

export function ask<Result>(worker: Worker, job: unknown): Promise<Result> {
  return new Promise((resolve, reject) => {
    const onExit = (): void => reject(new Error('A worker thread ended in the middle of a job.'));
    worker.once('error', reject).once('exit', onExit);
    worker.once('message', (reply: Reply<Result>) => {
      worker.off('error', reject).off('exit', onExit);
      if ('result' in reply) resolve(reply.result);
      else reject(new RefusalError(reply.refusal.reason, reply.refusal.message, reply.refusal));
    });
    worker.postMessage(job);
  });
}

/** The body of a worker for `runJobs`. Jobs come one at a time, and a refusal reaches the caller as a refusal. */
export function serveJobs(work: (job: never) => unknown): void {
  async function answer(job: never): Promise<void> {
    try {
      parentPort?.postMessage({ result: await work(job) });
    } catch (error) {
      parentPort?.postMessage({ refusal: toRefusal(error) });
    }
  }
  parentPort?.on('message', (job) => void answer(job as never));
}
