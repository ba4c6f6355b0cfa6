import type { MapPoint } from '#app/geometry/frames.ts';

/** One request's passage through the stages. */
export interface Job {
  /** Aborted when a newer request takes this one's place. */
  signal?: AbortSignal;
  onStage?: (label: string) => void;
  /** On a large map, hears of the route as the overview has it, well before the plan is done. */
  onDraft?: (line: MapPoint[]) => void;
  /** Time spent in each stage that had to be computed. */
  timingsMs: Record<string, number>;
}

/** Lets waiting messages in, so that a newer request can cancel this one before its next stage. */
export async function checkpoint({ signal }: Job): Promise<void> {
  if (!signal) return;
  await new Promise((resolve) => setImmediate(resolve));
  signal.throwIfAborted();
}

/** Runs a piece of work and adds its duration to the job's timings. */
export async function timed<Value>(
  job: Job,
  name: string,
  work: () => Value | Promise<Value>,
): Promise<Value> {
  const begunMs = performance.now();
  const value = await work();
  job.timingsMs[name] = (job.timingsMs[name] ?? 0) + performance.now() - begunMs;
  return value;
}

/** A step of the pipeline that keeps its latest results, by a key that names all that they depend on. */
export class Stage<Value> {
  private readonly results = new Map<string, Promise<Value>>();
  private readonly name: string;
  private readonly label: string;

  constructor(name: string, label: string) {
    this.name = name;
    this.label = label;
  }

  /** A computation that has begun always finishes, since other requests may be waiting for it. */
  async get(job: Job, key: string, compute: () => Value | Promise<Value>, kept = 1): Promise<Value> {
    const { results } = this;
    job.timingsMs[this.name] ??= 0;
    if (!results.has(key)) {
      await checkpoint(job);
      job.onStage?.(this.label);
    }
    const result = results.get(key) ?? timed(job, this.name, compute);
    // A map keeps the order of insertion, so the least recently used result comes first.
    results.delete(key);
    results.set(key, result);
    for (const stale of [...results.keys()].slice(0, -kept)) results.delete(stale);
    try {
      return await result;
    } catch (error) {
      results.delete(key);
      throw error;
    }
  }
}
