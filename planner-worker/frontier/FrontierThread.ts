import type { Worker } from 'node:worker_threads';
import type { Frontier } from '#app/planner/plan.ts';
import { startWorker } from '#simulator/node/startWorker.ts';
import type { FrontierProblem } from './frontierProblem.ts';

export interface FrontierRequest {
  id: number;
  problem: FrontierProblem;
}

export interface FrontierReport {
  id: number;
  frontier: Frontier;
  isComplete: boolean;
}

interface Search {
  id: number;
  key: string;
  result: Promise<Frontier>;
  resolve: (frontier: Frontier) => void;
  reject: (error: unknown) => void;
}

/** Searches for one frontier at a time on its own thread, so that the sliders never wait for it. */
export class FrontierThread {
  private readonly onProgress: (frontier: Frontier) => void;
  private worker: Worker | undefined;
  private search: Search | undefined;
  private nextId = 1;

  constructor(onProgress: (frontier: Frontier) => void) {
    this.onProgress = onProgress;
  }

  /** The same key joins the search under way, or gets its result. Another key ends it with an AbortError. */
  trace(key: string, problem: FrontierProblem): Promise<Frontier> {
    if (this.search?.key === key) return this.search.result;
    this.abandon(new DOMException('A newer frontier was asked for.', 'AbortError'));

    const id = this.nextId++;
    let settle!: Pick<Search, 'resolve' | 'reject'>;
    const result = new Promise<Frontier>((resolve, reject) => (settle = { resolve, reject }));
    this.search = { id, key, result, ...settle };
    this.worker ??= this.start();
    this.worker.postMessage({ id, problem } satisfies FrontierRequest);
    return result;
  }

  async dispose(): Promise<void> {
    this.abandon(new DOMException('The planner is closing.', 'AbortError'));
    await this.worker?.terminate();
  }

  private abandon(error: unknown): void {
    this.search?.reject(error);
    this.search = undefined;
  }

  private start(): Worker {
    return startWorker('frontier', import.meta.url)
      .on('message', ({ id, frontier, isComplete }: FrontierReport) => {
        if (id !== this.search?.id) return;
        if (isComplete) this.search.resolve(frontier);
        else this.onProgress(frontier);
      })
      .on('error', (error) => {
        this.worker = undefined;
        this.abandon(error);
      });
  }
}
