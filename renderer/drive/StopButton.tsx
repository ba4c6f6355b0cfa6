import { OctagonX } from 'lucide-react';
import type { ReactElement } from 'react';
import { stopRobot } from './actions.ts';
import { hasRobot, useLink } from './live.ts';

/** Lies above every dialog, and acts as soon as it is pressed. */
export function StopButton(): ReactElement | null {
  if (!useLink(hasRobot)) return null;
  return (
    <button
      type="button"
      className="stop"
      aria-keyshortcuts="Escape"
      onPointerDown={stopRobot}
      // Only a click that no pointer made: the keyboard's, or a screen reader's.
      onClick={({ detail }) => detail === 0 && stopRobot()}
    >
      <OctagonX size={18} /> Stop <kbd aria-hidden>Esc</kbd>
    </button>
  );
}
