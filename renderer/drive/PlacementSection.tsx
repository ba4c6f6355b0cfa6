import { Button, SegmentedControl } from '@mantine/core';
import { Crosshair } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { formatPoint } from '#app/format.ts';
import { useDocument } from '../state/document.ts';
import { chooseTool } from '../state/tool.ts';
import { parsePointOn, parseTypedNumber } from '../text/parseTyped.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { TypedField } from '../widgets/TypedField.tsx';
import { markPoint, placeRobot } from './actions.ts';
import { isUnderWay, useDrive, useLink } from './live.ts';
import { NO_SPOT, setSpot, useSpot, type Spot } from './spot.ts';

const METHODS: { value: Spot['method']; label: string }[] = [
  { value: 'pose', label: 'Place and heading' },
  { value: 'two-points', label: 'Two points' },
];

function SpotFields(): ReactElement {
  const { method, at, headingDeg, withinM } = useSpot();
  const terrain = useDocument((document) => document.terrain);
  return (
    <>
      <div className="spot-row">
        <TypedField
          label="Robot position"
          placeholder={`Where it stands: x, y in ${terrain.coordinateUnit}`}
          text={at ? formatPoint(at, terrain.frame) : ''}
          onCommit={(typed) => setSpot({ at: parsePointOn(terrain, typed) })}
        />
        <IconButton label="Pick on the map" icon={Crosshair} onClick={() => chooseTool('robot')} />
      </div>
      {method === 'pose' && (
        <div className="heading-row">
          <span>
            Heading <span className="dim">0° E, 90° N</span>
          </span>
          <TypedField
            label="Robot heading"
            unit="°"
            text={String(headingDeg ?? '')}
            onCommit={(typed) => setSpot({ headingDeg: parseTypedNumber(typed, '°') % 360 })}
          />
        </div>
      )}
      <div className="heading-row">
        <span>Right to within</span>
        <TypedField
          label="Right to within"
          unit="m"
          text={String(withinM)}
          onCommit={(typed) => setSpot({ withinM: parseTypedNumber(typed, 'm') })}
        />
      </div>
    </>
  );
}

function PoseActions(): ReactElement {
  const { at, headingDeg, withinM } = useSpot();
  const start = useDocument(({ mission }) => mission.start);
  const pose = at && headingDeg !== null && { ...at, headingDeg, withinM };
  return (
    <div className="button-row">
      <Button
        variant="default"
        disabled={!start}
        title="Fills in the mission’s start and heading"
        onClick={() => start && setSpot({ at: { x: start.x, y: start.y }, headingDeg: start.headingDeg })}
      >
        At the start
      </Button>
      <Button disabled={!pose} onClick={() => pose && void placeRobot(pose)}>
        Place robot
      </Button>
    </div>
  );
}

function PointActions(): ReactElement {
  const hasSpot = useSpot(({ at }) => at !== null);
  const hasFirst = useDrive(({ status }) => status?.hasFirstPoint ?? false);
  return (
    <>
      <div className="button-row">
        <Button
          variant={hasFirst ? 'default' : 'filled'}
          disabled={!hasSpot}
          onClick={() => void markPoint('first')}
        >
          Mark first
        </Button>
        <Button disabled={!hasSpot || !hasFirst} onClick={() => void markPoint('second')}>
          Mark second
        </Button>
      </div>
      <p className="note">
        {hasFirst
          ? 'Now walk the robot at least 2 m, to the second point.'
          : 'Stand the robot on a known point. The walk to a second one gives its heading.'}
      </p>
    </>
  );
}

function Form(): ReactElement {
  const method = useSpot((spot) => spot.method);
  return (
    <>
      <SegmentedControl
        aria-label="How to place"
        data={METHODS}
        value={method}
        onChange={(chosen) => setSpot({ method: chosen })}
      />
      <SpotFields />
      {method === 'pose' ? <PoseActions /> : <PointActions />}
    </>
  );
}

/** Once the robot is placed, the form is folded away until the operator re-anchors. */
function Anchor(): ReactElement {
  const isPlaced = useDrive(({ status }) => Boolean(status?.placement));
  const isMoving = useDrive(isUnderWay);
  const anchorings = useDrive((drive) => drive.anchorings);
  const [openedAt, setOpenedAt] = useState<number | null>(null);
  const isOpen = !isPlaced || (openedAt === anchorings && !isMoving);

  function toggle(): void {
    setSpot(NO_SPOT);
    setOpenedAt(isOpen ? null : anchorings);
  }

  const aside = isPlaced && (
    <Button variant="subtle" className="in-header" disabled={isMoving} onClick={toggle}>
      {isOpen ? 'Cancel' : 'Re-anchor…'}
    </Button>
  );
  return (
    <Section title="Placement" className="placement" aside={aside}>
      {isOpen && <Form />}
    </Section>
  );
}

export function PlacementSection(): ReactElement | null {
  return useLink(({ robot, step }) => robot !== null && step === null) ? <Anchor /> : null;
}
