import type { ReactElement, ReactNode } from 'react';

export type Fact = [name: string, value: ReactNode];

/** Named values. Its parent's style lays them out. */
export function Facts({ facts }: { facts: (Fact | false | undefined)[] }): ReactElement {
  return (
    <dl className="facts">
      {facts
        .filter((fact) => Array.isArray(fact))
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
