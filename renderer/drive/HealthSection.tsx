import type { ReactElement } from 'react';
import { fixed, formatDegrees, formatPoint, formatTold, formatVelocity } from '#app/format.ts';
import { mapToDem } from '#app/geometry/frames.ts';
import type { MotionState } from '#app/link/telemetry.ts';
import { LEG_JOINTS, LEGS } from '#app/robot/go2Body.ts';
import { useDocument } from '../state/document.ts';
import { Facts } from '../widgets/Facts.tsx';
import { Section } from '../widgets/Section.tsx';
import { isPlannerSilent, isPoseStale, useDrive, useReadings } from './live.ts';

const MOTION_NAMES: Record<MotionState, string> = {
  ready: 'Ready to walk',
  locked: 'Joints locked',
  lying: 'Lying down',
  sitting: 'Sitting',
  damped: 'Motors limp',
  busy: 'Busy',
};

function Motors({ temperaturesC }: { temperaturesC: number[] }): ReactElement {
  const [coolestC, hottestC] = [Math.min(...temperaturesC), Math.max(...temperaturesC)];
  return (
    <table className="motors" aria-label="Motor temperatures">
      <tbody>
        <tr>
          <th>Motors, °C</th>
          {LEGS.map(({ name }) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
        {LEG_JOINTS.map((joint, row) => (
          <tr key={joint}>
            <th>{joint}</th>
            {LEGS.map(({ name }, leg) => {
              const valueC = temperaturesC[leg * LEG_JOINTS.length + row];
              return (
                <td key={name} data-hottest={valueC === hottestC && valueC > coolestC}>
                  {fixed(valueC, 0)}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What the robot tells of itself, and how old that is. */
export function HealthSection(): ReactElement {
  const readings = useReadings();
  const placement = useDrive(({ status }) => status?.placement);
  const frame = useDocument(({ terrain }) => terrain.frame);
  const { telemetry, poseAgeS } = readings;
  if (!telemetry) {
    return (
      <Section title="Robot">
        <p className="note">No robot is connected.</p>
      </Section>
    );
  }
  const { motion, battery, velocity, sent, pitchRad, rollRad, motorTemperaturesC } = telemetry;
  const isStale = isPoseStale(readings);
  const position =
    placement &&
    `${formatPoint(mapToDem(frame, placement.pose), frame)} ± ${formatTold(placement.uncertaintyM, 'm', 2)}`;
  const heading =
    placement &&
    `${formatDegrees(placement.pose.yawRad)} ± ${formatDegrees(placement.headingUncertaintyRad)}`;
  // The planner tells these two, and may fall behind a link that is fresh.
  const fromPlanner = (text: string): ReactElement => (
    <span data-stale={!isStale && isPlannerSilent(readings)}>{text}</span>
  );
  const age = (
    <span className={isStale ? 'tag warning' : 'tag'}>
      {isStale ? `Stale for ${fixed(poseAgeS, 0)} s` : `Link age ${fixed(poseAgeS, 2)} s`}
    </span>
  );
  return (
    <Section title="Robot" aside={age}>
      <div data-stale={isStale}>
        <Facts
          facts={[
            ['Motion', motion ? MOTION_NAMES[motion] : '–'],
            [
              'Battery',
              battery ? `${formatTold(battery.percent, '%')}, ${formatTold(battery.powerW, 'W')}` : '–',
            ],
            ['Position', position ? fromPlanner(position) : 'Not placed'],
            ['Heading', heading ? fromPlanner(heading) : '–'],
            ['Pitch, roll', `${formatDegrees(pitchRad)}, ${formatDegrees(rollRad)}`],
            ['Speed', formatVelocity(velocity)],
            ['Command', formatVelocity(sent)],
          ]}
        />
        {motorTemperaturesC && <Motors temperaturesC={motorTemperaturesC} />}
      </div>
    </Section>
  );
}
