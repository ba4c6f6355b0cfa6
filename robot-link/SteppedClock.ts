import { setImmediate } from 'node:timers/promises';
import type { Clock } from './clock.ts';

interface Repetition {
  dueUs: number;
  periodUs: number;
  task: () => void;
}

const toUs = (seconds: number): number => Math.round(1e6 * seconds);

/**
 * A clock that moves only when told to. Give one to a link and an emulator in the same process, and they talk over
 * their real socket in lockstep: as fast as the machine allows, and with the same result however busy it is.
 */
export class SteppedClock implements Clock {
  readonly isStepped = true;
  private nowUs = 0;
  private readonly repetitions = new Set<Repetition>();
  private readonly holds = new Set<Promise<unknown>>();

  nowS(): number {
    return this.nowUs / 1e6;
  }

  every(periodS: number, task: () => void): () => void {
    const repetition = { dueUs: this.nowUs + toUs(periodS), periodUs: toUs(periodS), task };
    this.repetitions.add(repetition);
    return () => void this.repetitions.delete(repetition);
  }

  holdFor<Value>(work: Promise<Value>): Promise<Value> {
    const hold: Promise<unknown> = Promise.allSettled([work]).then(() => this.holds.delete(hold));
    this.holds.add(hold);
    return work;
  }

  /** Moves on by this long, or less if `isDone` comes true first, and tells whether it did. One call at a time. */
  async advance(seconds: number, isDone: () => boolean = () => false): Promise<boolean> {
    const endUs = this.nowUs + toUs(seconds);
    for (;;) {
      await this.settle();
      if (isDone()) return true;
      const next = [...this.repetitions].sort((a, b) => a.dueUs - b.dueUs).at(0);
      if (!next || next.dueUs > endUs) break;
      this.nowUs = next.dueUs;
      next.dueUs += next.periodUs;
      next.task();
    }
    this.nowUs = endUs;
    return false;
  }

  /** Moves on until work that needs time to pass, such as a call to the link, is done. */
  async finish<Value>(work: Promise<Value>, limitS = 3600): Promise<Value> {
    let isDone = false;
    void Promise.allSettled([work]).then(() => (isDone = true));
    if (!(await this.advance(limitS, () => isDone))) throw new Error(`Still not done after ${limitS} s.`);
    return work;
  }

  private async settle(): Promise<void> {
    await setImmediate();
    while (this.holds.size > 0) {
      await Promise.all(this.holds);
      await setImmediate();
    }
  }
}
