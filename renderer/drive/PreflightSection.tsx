import { Button } from '@mantine/core';
import { Check, TriangleAlert, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CheckName, Stretch } from '#app/drive/preflight.ts';
import { formatMetres } from '#app/format.ts';
import { GROUND_STYLES, UNRESOLVED_STYLE } from '#app/planner/groundStyles.ts';
import { Section } from '../widgets/Section.tsx';
import { Swatch } from '../widgets/Swatch.tsx';
import { approveStretch } from './actions.ts';
import { isPlannerSilent, useDrive, useReadings } from './live.ts';

const CHECK_NAMES: Record<CheckName, string> = {
  link: 'Link',
  motion: 'Motion',
  placement: 'Placement',
  route: 'Route',
  battery: 'Battery',
  pack: 'Pack',
  approval: 'Approval',
};
const ICONS = { passed: Check, warning: TriangleAlert, failed: X };
const LOOKS = { 'high-risk': GROUND_STYLES.high, unresolved: UNRESOLVED_STYLE };

function StretchRow({ stretch, number }: { stretch: Stretch; number: number }): ReactElement | null {
  const { id, kind, lengthM, approval } = stretch;
  if (approval === 'by-sight') return null;
  return (
    <div className="stretch-row">
      <Swatch look={LOOKS[kind]} />
      <span>
        {number}. {LOOKS[kind].name}, {formatMetres(lengthM)}
      </span>
      {approval === 'needed' ? (
        <Button
          variant="default"
          aria-label={`Approve stretch ${number}`}
          onClick={() => void approveStretch(id)}
        >
          Approve
        </Button>
      ) : (
        <span className="tag">Approved</span>
      )}
    </div>
  );
}

export function PreflightSection(): ReactElement {
  const checks = useDrive(({ status }) => (status?.phase === 'ended' ? undefined : status?.checks));
  const stretches = useDrive(({ route }) => checks && route?.stretches);
  const isStale = useReadings(isPlannerSilent);
  return (
    <Section title="Pre-flight">
      {checks ? (
        <ul className="checks" data-stale={isStale}>
          {checks.map(({ name, verdict, reason }) => {
            const Icon = ICONS[verdict];
            return (
              <li key={name} data-verdict={verdict}>
                <Icon size={14} role="img" aria-label={verdict} />
                <p>
                  <strong>{CHECK_NAMES[name]}</strong> {reason}
                </p>
              </li>
            );
          })}
        </ul>
      ) : (
        <p className="note">No run starts until its checks have passed and you confirm.</p>
      )}
      {stretches?.map((stretch, index) => (
        <StretchRow key={stretch.id} stretch={stretch} number={index + 1} />
      ))}
    </Section>
  );
}
