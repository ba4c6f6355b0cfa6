/** Time for the link, the bridge and the emulator. Tests and evaluations swap in a `SteppedClock`. */
export interface Clock {
  /** Monotonic. */
  nowS(): number;
  /** Returns the function that ends the repetition. */
  every(periodS: number, task: () => void): () => void;
  /** A stepped clock stands still until this work is done, so that real input and output take no time on it. */
  holdFor<Value>(work: Promise<Value>): Promise<Value>;
  readonly isStepped: boolean;
}

export const REAL_TIME: Clock = {
  nowS: () => performance.now() / 1000,
  every(periodS, task) {
    const timer = setInterval(task, 1000 * periodS);
    return () => clearInterval(timer);
  },
  holdFor: (work) => work,
  isStepped: false,
};

const POLL_S = 0.02;

/** Whether the condition came true in time. */
export function waitUntil(clock: Clock, condition: () => boolean, limitS: number): Promise<boolean> {
  if (condition()) return Promise.resolve(true);
  const endS = clock.nowS() + limitS;
  return new Promise((resolve) => {
    const cancel = clock.every(POLL_S, () => {
      const isMet = condition();
      if (!isMet && clock.nowS() < endS) return;
      cancel();
      resolve(isMet);
    });
  });
}
