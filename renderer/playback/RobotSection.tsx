import type { ReactElement } from 'react';
import { fixed, formatDegrees, formatEnergy, formatPoint, formatVelocity } from '#app/format.ts';
import { mapToDem } from '#app/geometry/frames.ts';
import type { RunFrame } from '#app/mission/run.ts';
import { useDocument } from '../state/document.ts';
import { ACTIVITY_NAMES, stopName } from '../text/names.ts';
import { Facts, type Fact } from '../widgets/Facts.tsx';
import { Section } from '../widgets/Section.tsx';
import { usePlayback } from './playback.ts';
import { Reading } from './Reading.tsx';

/** A live run's pauses are logged as walking, with nothing commanded. */
function stateName({ mode, command }: RunFrame): string {
  const isIdle = Object.values(command).every((speed) => speed === 0);
  return mode === 'walking' && isIdle ? 'Standing' : ACTIVITY_NAMES[mode];
}

/** The robot's state at the playhead. Only a simulation knows what has touched the ground. */
export function RobotSection({ isSimulated = true }: { isSimulated?: boolean }): ReactElement {
  const mission = useDocument((document) => document.mission);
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
          fact('State', stateName),
          fact('Bound for', ({ goalIndex }) => stopName(mission, goalIndex)),
          fact('Position', ({ robot }) => `${formatPoint(mapToDem(mapFrame, robot.pose), mapFrame)} ${unit}`),
          fact('Heading', ({ robot }) => formatDegrees(robot.pose.yawRad)),
          fact(
            'Pitch, roll',
            ({ robot }) => `${formatDegrees(robot.pitchRad)}, ${formatDegrees(robot.rollRad)}`,
          ),
          fact('Forward speed', ({ robot }) => `${fixed(robot.velocity.forwardMps, 2)} m/s`),
          fact('Command', ({ command }) => formatVelocity(command)),
          fact('Energy used', ({ robot }) => formatEnergy(robot.energyJ - (first?.energyJ ?? 0))),
          isSimulated &&
            fact('Non-foot contact', ({ robot }) => (robot.nonFootContact ? 'Yes' : 'None so far')),
        ]}
      />
    </Section>
  );
}
