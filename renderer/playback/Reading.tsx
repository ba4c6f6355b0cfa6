import type { ReactElement } from 'react';
import type { Moment } from './recording.ts';
import { useMoment } from './useMoment.ts';

/** Text that follows the playhead. */
export function Reading({ of }: { of: (moment: Moment) => string }): ReactElement {
  const ref = useMoment<HTMLSpanElement>((span, moment) => {
    const text = of(moment);
    if (span.textContent !== text) span.textContent = text;
  });
  return <span ref={ref} />;
}
