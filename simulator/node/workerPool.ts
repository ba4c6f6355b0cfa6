import { availableParallelism } from 'node:os';
import { parentPort, type Worker } from 'node:worker_threads';
import { RefusalError, toRefusal, type Refusal } from '#app/refusal.ts';
import { startWorker } from './startWorker.ts';

type Reply<Result> = { result: Result } | { refusal: Refusal };

const STOP = 'footfall:stop';
/** A thread that has not stopped by then is busy in JavaScript, where it can safely be ended by force. */
const STOP_GRACE_MS = 3000;

export interface PoolOptions<Result> {
  /** One for each core by default. */
  threads?: number;
  /** Called as each job ends, in no set order. */
  onResult?: (result: Result, index: number) => void;
  /** Stops the threads, and rejects with the signal's reason. */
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
  const stoppers = workers.map(stopperOf);
  const stop = (): Promise<unknown> => Promise.all(stoppers.map((stopOne) => stopOne()));
  const onAbort = (): void => void stop();
  let next = 0;

  async function keepBusy(worker: Worker): Promise<void> {
    while (next < jobs.length) {
      const index = next++;
      results[index] = await ask<Result>(worker, jobs[index]);
      signal?.throwIfAborted();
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

/** Terminating a thread while it is inside onnxruntime aborts the whole process, so it is asked to leave first. */
function stopperOf(worker: Worker): () => Promise<unknown> {
  const exited = new Promise((resolve) => worker.once('exit', resolve));
  return () => {
    worker.postMessage(STOP);
    const timer = setTimeout(() => void worker.terminate(), STOP_GRACE_MS);
    return exited.finally(() => clearTimeout(timer));
  };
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
  parentPort?.on('message', (job) => (job === STOP ? process.exit() : void answer(job as never)));
}
