import { Loader } from '@mantine/core';
import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { chooseAndReview, reviewLog, useReview } from './review.ts';

const DATE = new Intl.DateTimeFormat(undefined, {
  dateStyle: 'medium',
  timeStyle: 'medium',
  hourCycle: 'h23',
});
/** As Footfall names its logs: the time, the kind of run, and the mission. */
const OWN_NAME = /^\d{8}T\d{6}Z-(live|rehearsal)-?(.*)\.mcap$/;

function titleOf(fileName: string): string {
  const [, kind, mission] = OWN_NAME.exec(fileName) ?? [];
  return kind ? `${kind === 'live' ? 'Live' : 'Rehearsal'}: ${mission.replaceAll('-', ' ')}` : fileName;
}

export function LogsSection(): ReactElement {
  const { logs, opening, opened } = useReview();
  const aside = <IconButton label="Open a log" icon={FolderOpen} onClick={() => void chooseAndReview()} />;
  return (
    <Section title="Logs" aside={aside}>
      {logs?.length === 0 && (
        <p className="note">Each live run, and each rehearsal that you watch, is logged and listed here.</p>
      )}
      <div className="tally logs">
        {logs?.map(({ path, name, modifiedAt }) => (
          <button
            key={path}
            type="button"
            title={path}
            aria-pressed={path === opened?.path}
            onClick={() => void reviewLog(path)}
          >
            <span className="clipped">
              {titleOf(name)}
              <span className="note">{DATE.format(new Date(modifiedAt))}</span>
            </span>
            {path === opening && <Loader size={13} />}
          </button>
        ))}
      </div>
    </Section>
  );
}
