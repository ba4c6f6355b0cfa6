import { Button } from '@mantine/core';
import { Keyboard } from 'lucide-react';
import type { ReactElement } from 'react';
import { POSTURES, type Posture } from '#app/link/telemetry.ts';
import { Section } from '../widgets/Section.tsx';
import { changePosture, damp, driveByKeyboard, stopRobot } from './actions.ts';
import { useLink } from './live.ts';

const POSTURE_NAMES: Record<Posture, string> = { stand: 'Stand', 'lie-down': 'Lie down', recover: 'Recover' };

export function ByHandSection(): ReactElement | null {
  const { status, robot } = useLink();
  if (!status || !robot) return null;
  const isByKeyboard = status.driver === 'teleop';
  const isFree = status.connection === 'connected' && status.driver !== 'mission' && !status.posture;
  const aside = (
    <Button variant="subtle" className="in-header danger" onClick={() => void damp()}>
      Damp…
    </Button>
  );
  return (
    <Section title="By hand" aside={aside}>
      <div className="button-row">
        {POSTURES.map((posture) => (
          <Button
            key={posture}
            variant="default"
            disabled={!isFree}
            loading={status.posture === posture}
            onClick={() => void changePosture(posture)}
          >
            {POSTURE_NAMES[posture]}
          </Button>
        ))}
      </div>
      <Button
        variant={isByKeyboard ? 'filled' : 'default'}
        leftSection={<Keyboard size={14} />}
        aria-pressed={isByKeyboard}
        disabled={!isFree}
        onClick={() => (isByKeyboard ? stopRobot() : void driveByKeyboard())}
      >
        Drive by keyboard
      </Button>
      {isByKeyboard && (
        <p className="note">
          Hold <kbd>W</kbd> <kbd>S</kbd> to walk, <kbd>A</kbd> <kbd>D</kbd> to turn, <kbd>Q</kbd> <kbd>E</kbd>{' '}
          to step aside. The map’s zones and closed ground do not hold it back.
        </p>
      )}
    </Section>
  );
}
