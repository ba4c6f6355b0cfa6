import type { ReactElement } from 'react';
import { toDeg } from '#app/geometry/angles.ts';
import { mapToDem } from '#app/geometry/frames.ts';
import type { RunFrame } from '#app/mission/run.ts';
import { useDocument } from '../state/document.ts';
import { fixed, formatEnergy, formatPoint } from '../text/format.ts';
import { ACTIVITY_NAMES, waypointName } from '../text/names.ts';
import { Facts, type Fact } from '../widgets/Facts.tsx';
import { Section } from '../widgets/Section.tsx';
import { usePlayback } from './playback.ts';
import { Reading } from './Reading.tsx';

function degrees(angleRad: number): string {
  return `${fixed(toDeg(angleRad), 0)}°`;
}

/** The robot's state at the playhead. */
export function RobotSection(): ReactElement {
  const mapFrame = useDocument(({ terrain }) => terrain.frame);
  const unit = useDocument(({ terrain }) => terrain.coordinateUnit);
  const first = usePlayback(({ recording }) => recording?.frames[0].robot);
  const fact = (name: string, read: (frame: RunFrame) => string): Fact => [
    name,
    first ? <Reading of={({ frame }) => read(frame)} /> : '–',
  ];
  return (
    <Section title="Robot">
      <Facts
        facts={[
          fact('State', ({ mode }) => ACTIVITY_NAMES[mode]),
          fact('Bound for', ({ goalIndex }) => waypointName(goalIndex)),
          fact('Position', ({ robot }) => `${formatPoint(mapToDem(mapFrame, robot.pose), mapFrame)} ${unit}`),
          fact('Heading', ({ robot }) => degrees(robot.pose.yawRad)),
          fact('Pitch, roll', ({ robot }) => `${degrees(robot.pitchRad)}, ${degrees(robot.rollRad)}`),
          fact('Forward speed', ({ robot }) => `${fixed(robot.velocity.forwardMps, 2)} m/s`),
          fact(
            'Command',
            ({ command }) => `${fixed(command.forwardMps, 2)} m/s, ${degrees(command.yawRateRadps)}/s`,
          ),
          fact('Energy used', ({ robot }) => formatEnergy(robot.energyJ - (first?.energyJ ?? 0))),
          fact('Non-foot contact', ({ robot }) => (robot.nonFootContact ? 'Yes' : 'None so far')),
        ]}
      />
    </Section>
  );
}
