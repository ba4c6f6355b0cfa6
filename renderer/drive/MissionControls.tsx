import { Button } from '@mantine/core';
import { Pause, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { stopsOf } from '#app/mission/mission.ts';
import { failedChecks } from '#app/drive/preflight.ts';
import { FollowSwitch } from '../playback/FollowSwitch.tsx';
import { reviewLog } from '../review/review.ts';
import { Section } from '../widgets/Section.tsx';
import { applyMission, endRun, pauseRun, returnToStart, setOff, skipGoal } from './actions.ts';
import { isRunOpen, isUnderWay, useDrive, useLink } from './live.ts';
import { useIsEdited } from './useIsEdited.ts';

function MainAction(): ReactElement {
  const drive = useDrive();
  const isEdited = useIsEdited();
  const isArmed = useLink(({ status }) => status?.driver === 'mission');
  const { status, isApplying } = drive;
  if (isUnderWay(drive)) {
    return (
      <Button leftSection={<Pause size={14} />} onClick={() => void pauseRun()}>
        Pause
      </Button>
    );
  }
  if (status?.phase === 'ended') {
    const { logPath } = status;
    return (
      <div className="button-row">
        <Button variant="default" onClick={() => void applyMission()}>
          New run
        </Button>
        <Button disabled={!logPath} onClick={() => logPath && void reviewLog(logPath)}>
          Review this run
        </Button>
      </div>
    );
  }
  const isPaused = status?.phase === 'paused';
  const isReady =
    status && failedChecks(status.checks).length === 0 && !isApplying && (isPaused || !isEdited);
  return (
    <Button
      leftSection={<Play size={14} />}
      disabled={!isReady}
      loading={isArmed}
      onClick={() => void setOff()}
    >
      {isPaused ? 'Resume…' : 'Start…'}
    </Button>
  );
}

export function MissionControls(): ReactElement {
  const phase = useDrive(({ status }) => status?.phase);
  const isOpen = useDrive(isRunOpen);
  const isReturning = useDrive(({ status }) => status?.progress?.isReturning ?? false);
  const isOnLastGoal = useDrive(
    ({ status, applied }) =>
      (status?.progress?.goalIndex ?? 0) + 1 >= (applied ? stopsOf(applied.mission).length : 0),
  );
  const mayReturn = (isOpen || phase === 'ended') && !isReturning;
  return (
    <Section title="Mission" className="mission-controls" aside={<FollowSwitch />}>
      <MainAction />
      <div className="button-row">
        <Button
          variant="default"
          disabled={!isOpen || isReturning || isOnLastGoal}
          onClick={() => void skipGoal()}
        >
          Skip goal
        </Button>
        <Button
          variant="default"
          title="Return to where the run began"
          disabled={!mayReturn}
          onClick={() => void returnToStart()}
        >
          Return
        </Button>
        <Button variant="default" disabled={phase !== 'paused'} onClick={() => void endRun()}>
          End run
        </Button>
      </div>
    </Section>
  );
}
