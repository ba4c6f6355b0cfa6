import { Dot, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { RunEvent } from '#app/mission/runLog.ts';

const ICONS = { info: Dot, warning: TriangleAlert, alarm: OctagonAlert };

export function EventLine({
  time,
  severity,
  message,
}: Omit<RunEvent, 'timeS'> & { time: string }): ReactElement {
  const Icon = ICONS[severity];
  return (
    <span className="event" data-severity={severity}>
      <time>{time}</time>
      <Icon size={14} role="img" aria-label={severity} />
      {message}
    </span>
  );
}
