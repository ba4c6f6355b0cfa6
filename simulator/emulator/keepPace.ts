import type { Clock } from '#robot-link/clock.ts';
import { TICK_S } from '../controller/spec.ts';

/** On a machine too busy to keep up, the robot slows down rather than leap. */
const LONGEST_CATCH_UP_S = 0.2;

/** Runs `tick` once for each `TICK_S` that passes on the clock, and never twice at a time. */
export function keepPace(clock: Clock, tick: () => Promise<void>): { stop(): Promise<void> } {
  let doneS = clock.nowS();
  let running: Promise<void> | undefined;

  async function catchUp(): Promise<void> {
    const nowS = clock.nowS();
    doneS = Math.max(doneS, nowS - LONGEST_CATCH_UP_S);
    for (; doneS + TICK_S / 2 < nowS; doneS += TICK_S) await tick();
  }

  const cancel = clock.every(TICK_S, () => {
    running ??= clock.holdFor(catchUp()).finally(() => (running = undefined));
  });
  return {
    async stop() {
      cancel();
      await running;
    },
  };
}
