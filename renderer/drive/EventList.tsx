import type { ReactElement } from 'react';
import { EventLine } from '../playback/EventLine.tsx';
import { Section } from '../widgets/Section.tsx';
import { useEvents } from './live.ts';

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });

export function EventList(): ReactElement {
  const events = useEvents((state) => state.events);
  return (
    <Section title="Events" className="live-events">
      <ul aria-live="polite">
        {events.map(({ id, at, ...event }) => (
          <li key={id}>
            <EventLine time={CLOCK.format(at)} {...event} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
