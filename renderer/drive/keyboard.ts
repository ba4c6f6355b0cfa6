import { robotLink } from '../connection/connection.ts';
import { useMode } from '../state/mode.ts';
import { stopRobot } from './actions.ts';
import { HeldKeys } from './HeldKeys.ts';
import { hasRobot, useLink } from './live.ts';

const keys = new HeldKeys();

function isByKeyboard(): boolean {
  return useLink.getState().status?.driver === 'teleop';
}

/** Call it for each telemetry event: the link lets a velocity lapse. */
export function sendHeldKeys(): void {
  if (isByKeyboard()) void robotLink.teleop(keys.velocity);
}

function letGo(): void {
  keys.releaseAll();
  sendHeldKeys();
}

function takesKeys(target: EventTarget | null): boolean {
  return (
    target instanceof Element && target.closest('input:not([type=checkbox]), select, [role=dialog]') !== null
  );
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key === 'Escape' && hasRobot(useLink.getState())) stopRobot();
  else if (isByKeyboard() && !takesKeys(event.target) && keys.press(event)) {
    event.preventDefault();
    sendHeldKeys();
  }
}

function onKeyUp({ code }: KeyboardEvent): void {
  keys.release(code);
  sendHeldKeys();
}

/** The stop key and the keys that walk the robot. They are heard before any field or dialog can take them. */
export function followKeyboard(): void {
  addEventListener('keydown', onKeyDown, { capture: true });
  addEventListener('keyup', onKeyUp, { capture: true });
  for (const name of ['blur', 'focusin', 'contextmenu', 'visibilitychange']) addEventListener(name, letGo);
  useLink.subscribe(() => isByKeyboard() || keys.releaseAll());
  useMode.subscribe(() => isByKeyboard() && stopRobot());
}
