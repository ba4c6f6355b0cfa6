import type { ReactElement } from 'react';
import type { BatteryMargin, DrivePhase } from '#app/drive/status.ts';
import { formatDuration, formatMetres, formatTold } from '#app/format.ts';
import { toWattHours } from '#app/robot/battery.ts';
import { outcomeFact, totalFacts } from '../playback/runFacts.tsx';
import { stopName } from '../text/names.ts';
import { Facts, type Fact } from '../widgets/Facts.tsx';
import { isStatusStale, isUnderWay, useDrive, useLink, useReadings } from './live.ts';

const PHASE_NAMES: Record<DrivePhase, string> = {
  preflight: 'Pre-flight',
  driving: 'Walking',
  replanning: 'Replanning',
  paused: 'Paused',
  ended: 'Ended',
};

/** Who moves the robot is the link's to say, since the planner's word may be old. */
function useStateName(): string {
  const driver = useLink(({ status }) => status?.driver);
  return useDrive((drive) => {
    if (driver === 'teleop') return 'By keyboard';
    if (!drive.status) return '–';
    if (drive.status.phase === 'driving' && driver && drive.status.progress?.isWaiting) return 'Waiting';
    return isUnderWay(drive) && !driver ? 'Stopped' : PHASE_NAMES[drive.status.phase];
  });
}

/** What will be left above the reserve, by the power that has been measured so far. */
function spareFact({ availableJ, reserveJ, neededJ }: BatteryMargin): Fact {
  const spareJ = availableJ - reserveJ - neededJ;
  return [
    'Charge to spare',
    <span className={spareJ < 0 ? 'short' : undefined}>{formatTold(toWattHours(spareJ), 'Wh', 1)}</span>,
  ];
}

/** How far the run has come, beside what the plan gave for the same part of the way. */
export function DriveTotals(): ReactElement {
  const status = useDrive((drive) => drive.status);
  const mission = useDrive(({ applied }) => applied?.mission);
  const state = useStateName();
  const isStale = useReadings(isStatusStale);
  const progress = status?.progress ?? undefined;
  const hasEnded = status?.phase === 'ended';
  const begun = status?.phase === 'preflight' ? undefined : progress;
  const eta = progress && (
    <>
      {formatDuration(progress.remaining.timeS)}{' '}
      <span className="note">{formatMetres(progress.remaining.lengthM)}</span>
    </>
  );
  return (
    <section className="totals" aria-label="Progress" data-stale={status !== null && isStale && !hasEnded}>
      <Facts
        facts={[
          hasEnded ? outcomeFact(status.summary?.outcome, 'Ended') : ['State', state],
          !hasEnded && [
            'Bound for',
            progress?.isReturning
              ? 'Start'
              : progress && mission
                ? stopName(mission, progress.goalIndex)
                : '–',
          ],
          !hasEnded && ['ETA', eta ?? '–'],
          ...totalFacts(begun?.actual, begun?.predicted),
          !hasEnded && status?.battery ? spareFact(status.battery) : undefined,
        ]}
      />
    </section>
  );
}
