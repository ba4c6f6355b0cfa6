import { Button } from '@mantine/core';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatTold } from '#app/format.ts';
import type { Vitals } from '#app/mission/runLog.ts';
import { gravityWarning } from '#app/terrain/body.ts';
import { EventLine } from '../playback/EventLine.tsx';
import { pause, seek, usePlayback } from '../playback/playback.ts';
import { Reading } from '../playback/Reading.tsx';
import { RobotSection } from '../playback/RobotSection.tsx';
import { gravityFact } from '../packs/gravity.tsx';
import { outcomeFact, totalFacts } from '../playback/runFacts.tsx';
import { useDocument } from '../state/document.ts';
import { fileName } from '../text/paths.ts';
import { Facts, type Fact } from '../widgets/Facts.tsx';
import { Section } from '../widgets/Section.tsx';
import { inForceAt } from './inForceAt.ts';
import { exportLog, useReview } from './review.ts';

export function OpenedLogSection(): ReactElement | null {
  const { opened, exportedTo } = useReview();
  const isOnMap = usePlayback(({ recording }) => recording !== null);
  if (!opened) return null;
  const { path, log } = opened;
  const startS = log.frames.at(0)?.robot.timeS ?? 0;
  return (
    <Section title="This run" aside={log.isCutOff && <span className="tag warning">Cut off</span>}>
      <p className="note">
        {fileName(path)}
        {log.isCutOff && ' ends early, as after a crash. All before that point is here.'}
      </p>
      {!isOnMap && (
        <p className="fault">It is not on the map, which needs its mission, its DEM and a frame.</p>
      )}
      <Button variant="default" leftSection={<Download size={14} />} onClick={() => void exportLog(path)}>
        Export CSV…
      </Button>
      {exportedTo && (
        <p className="note" role="status">
          Exported to {exportedTo}
        </p>
      )}
      <div className="tally log-events" role="group" aria-label="Events">
        {log.events.map(({ timeS, ...event }, index) => (
          <button
            key={index}
            type="button"
            onClick={() => {
              pause();
              seek(timeS - startS);
            }}
          >
            <EventLine time={formatTold(timeS - startS, 's')} {...event} />
          </button>
        ))}
      </div>
    </Section>
  );
}

/** The robot at the playhead, with what a live one told of itself. */
export function ReplayedRobot(): ReactElement {
  const log = useReview(({ opened }) => opened?.log);
  const vitals = log?.vitals ?? [];
  const fact = (name: string, key: keyof Vitals, unit: string, decimals = 0): Fact => [
    name,
    <Reading
      of={({ frame }) => formatTold((inForceAt(vitals, frame.robot.timeS) ?? vitals[0])[key], unit, decimals)}
    />,
  ];
  return (
    <>
      <RobotSection isSimulated={log?.briefings[0].rehearsal !== undefined} />
      {vitals.length > 0 && (
        <Section title="Vitals">
          <Facts
            facts={[
              fact('Battery', 'batteryPercent', '%'),
              fact('Power', 'powerW', 'W'),
              fact('Hottest motor', 'hottestMotorC', '°C'),
              fact('Link age', 'poseAgeS', 's', 2),
              fact('Uncertainty', 'uncertaintyM', 'm', 2),
            ]}
          />
        </Section>
      )}
    </>
  );
}

/** How the run ended, beside the route that it set out on. */
export function LogTotals(): ReactElement {
  const log = useReview(({ opened }) => opened?.log);
  const briefing = log?.briefings[0];
  const body = useDocument(({ terrain }) => terrain.body);
  const end = briefing?.route.at(-1);
  const { controller, seed } = briefing?.rehearsal ?? {};
  return (
    <section className="totals" aria-label="Result">
      <Facts
        facts={[
          outcomeFact(log?.summary?.outcome, log && 'Not finished'),
          ...totalFacts(log?.summary ?? undefined, end && { ...end, lengthM: end.distanceM }),
          briefing && ['Run', controller ? `${fileName(controller)}, seed ${seed ?? 0}` : 'Live'],
          briefing && gravityFact(gravityWarning(briefing.pack, body)),
        ]}
      />
    </section>
  );
}
