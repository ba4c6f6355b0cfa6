import type { PlannerState } from '#app/host/calls.ts';

/** Starts a planner process, and returns the function that ends it. */
type SpawnPlanner = (onExit: () => void) => () => void;

export interface Supervisor {
  start(): void;
  stop(): void;
}

/** The wait before each restart in a row. One more death is final. */
const RESTART_DELAYS_MS = [100, 500, 2000];
/** A planner that lived this long did not die of whatever killed the last one. */
const HEALTHY_LIFE_MS = 60_000;

export function supervisePlanner(spawn: SpawnPlanner, report: (state: PlannerState) => void): Supervisor {
  let deaths = 0;
  /** Ends the living process, or the wait for the next one. */
  let cancel: (() => void) | undefined;

  function launch(): void {
    const bornMs = Date.now();
    let isOver = false;
    const kill = spawn(() => {
      if (isOver) return;
      isOver = true;
      if (Date.now() - bornMs >= HEALTHY_LIFE_MS) deaths = 0;
      relaunch();
    });
    cancel = () => {
      isOver = true;
      kill();
    };
    report('running');
  }

  function relaunch(): void {
    const delayMs = RESTART_DELAYS_MS.at(deaths++);
    const timer = delayMs === undefined ? undefined : setTimeout(launch, delayMs);
    cancel = timer && (() => clearTimeout(timer));
    report(timer ? 'restarting' : 'failed');
  }

  return {
    start() {
      if (cancel) return;
      deaths = 0;
      launch();
    },
    stop() {
      cancel?.();
      cancel = undefined;
    },
  };
}
