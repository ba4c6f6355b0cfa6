import { Button, Loader } from '@mantine/core';
import { Unplug } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useDocument } from '../state/document.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { disconnectRobot, startEmulator } from './actions.ts';
import { ConnectDialog } from './ConnectDialog.tsx';
import { isRunOpen, useDrive, useLink } from './live.ts';

function Choices({ openDialog }: { openDialog: () => void }): ReactElement {
  const hasStart = useDocument(({ mission }) => mission.start !== null);
  return (
    <>
      <Button disabled={!hasStart} onClick={() => void startEmulator()}>
        Start an emulated Go2
      </Button>
      <p className="note">
        {hasStart
          ? 'It stands at the mission’s start, in physics, behind the protocol of a real one.'
          : 'The emulator needs a start. Place one in Plan.'}
      </p>
      <Button variant="default" onClick={openDialog}>
        Connect to a robot…
      </Button>
    </>
  );
}

export function LinkSection(): ReactElement {
  const { status, robot, step } = useLink();
  const isInRun = useDrive(isRunOpen);
  const [isAsking, setAsking] = useState(false);
  const disconnect = robot && (
    <IconButton
      label="Disconnect"
      icon={Unplug}
      disabled={isInRun || step !== null}
      onClick={() => void disconnectRobot()}
    />
  );
  return (
    <Section title="Link" aside={disconnect}>
      {robot && (
        <p className="link-line">
          <strong className="clipped">{robot.isEmulated ? 'Emulated Go2' : status?.address}</strong>
          {status?.connection === 'connected' ? (
            <span className="tag">Connected</span>
          ) : (
            <span className="tag warning">Reconnecting</span>
          )}
        </p>
      )}
      {step && (
        <div className="waiting" role="status">
          <Loader size={13} /> {step}…
        </div>
      )}
      {!robot && !step && <Choices openDialog={() => setAsking(true)} />}
      {isAsking && <ConnectDialog close={() => setAsking(false)} />}
    </Section>
  );
}
