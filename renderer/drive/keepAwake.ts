import { askHost, IS_DESKTOP } from '../connection/connection.ts';
import { noteEvent } from './events.ts';
import { hasRobot, useLink } from './live.ts';

let lock: Promise<WakeLockSentinel | undefined> | undefined;

async function requestLock(): Promise<WakeLockSentinel | undefined> {
  try {
    return await navigator.wakeLock.request('screen');
  } catch {
    noteEvent('warning', 'This browser will not keep the computer awake. Turn sleep off before a mission.');
    return undefined;
  }
}

function update(): void {
  const isWanted = hasRobot(useLink.getState());
  if (IS_DESKTOP) {
    void askHost('keepAwake', isWanted);
    return;
  }
  void lock?.then((held) => held?.release());
  lock = isWanted && !document.hidden ? requestLock() : undefined;
}

/** Keeps the computer from sleeping while a robot is connected. */
export function keepAwake(): void {
  useLink.subscribe((link, before) => hasRobot(link) !== hasRobot(before) && update());
  // A browser takes the lock from a tab that is hidden.
  if (!IS_DESKTOP) document.addEventListener('visibilitychange', update);
}
