import { useLayoutEffect, useRef, type RefObject } from 'react';
import { playhead } from './playback.ts';
import type { Moment } from './recording.ts';

/** Keeps an element in step with the playhead, without rendering its component again. */
export function useMoment<Target extends Element>(
  write: (element: Target, moment: Moment) => void,
): RefObject<Target | null> {
  const ref = useRef<Target>(null);
  useLayoutEffect(() => {
    const update = (): void => {
      const { moment } = playhead.getState();
      if (ref.current && moment) write(ref.current, moment);
    };
    update();
    return playhead.subscribe(update);
  }, [write]);
  return ref;
}
