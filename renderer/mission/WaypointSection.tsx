import { Button, Checkbox } from '@mantine/core';
import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { MAX_GOALS } from '#app/mission/mission.ts';
import { tooltipOf } from '../commands/command.ts';
import { ADD_GOAL, BEST_ORDER, RETURN_TO_START } from '../commands/editCommands.ts';
import { useDocument } from '../state/document.ts';
import { insertGoal, placeWaypoint, setStartHeading } from '../state/edits.ts';
import { useOrdering } from '../state/ordering.ts';
import { useSelected } from '../state/selection.ts';
import { chooseTool, newGoalIndex, useTool } from '../state/tool.ts';
import { GOALS_TITLE } from '../text/names.ts';
import { parseTypedHeading } from '../text/parseTyped.ts';
import { Section } from '../widgets/Section.tsx';
import { DetailRow, HEADING_CAPTION } from './DetailRow.tsx';
import { GoalItem } from './GoalItem.tsx';
import { ToolButton } from './ToolButton.tsx';
import { WaypointRow } from './WaypointRow.tsx';

function Goals(): ReactElement {
  const goals = useDocument(({ mission }) => mission.goals);
  const selected = useSelected('goal');
  const newIndex = useTool((tool) =>
    tool.chosen === 'goal' || goals.length === 0 ? newGoalIndex(tool, goals.length) : null,
  );
  const items = goals.map((goal, index) => (
    <GoalItem key={index} goal={goal} index={index} isOpen={index === selected && newIndex === null} />
  ));
  if (newIndex === null) return <>{items}</>;
  const newRow = (
    <WaypointRow
      key="new"
      waypoint={newIndex}
      label={newIndex < goals.length ? 'New goal' : undefined}
      at={null}
      onPlace={(point) => {
        insertGoal(newIndex, point);
        chooseTool('inspect');
      }}
    />
  );
  return <>{items.toSpliced(newIndex, 0, newRow)}</>;
}

export function WaypointSection(): ReactElement {
  const mission = useDocument((document) => document.mission);
  const unit = useDocument(({ terrain }) => terrain.coordinateUnit);
  const { isBusy, outcome } = useOrdering();
  const { start, goals } = mission;
  return (
    <Section title={GOALS_TITLE} aside={<span className="dim">x, y in {unit}</span>}>
      <WaypointRow waypoint="start" at={start} onPlace={(point) => placeWaypoint('start', point)} />
      {start && (
        <DetailRow
          caption={HEADING_CAPTION}
          label="Start heading"
          unit="°"
          text={String(start.headingDeg)}
          onCommit={(typed) => setStartHeading(parseTypedHeading(typed))}
        />
      )}
      <Goals />
      <Checkbox
        className="return"
        label={RETURN_TO_START.label}
        checked={mission.returnsToStart}
        onChange={RETURN_TO_START.run}
      />
      <div className="button-row">
        <ToolButton
          tool="goal"
          command={ADD_GOAL}
          noun="Goal"
          icon={<Plus size={13} />}
          disabled={goals.length === 0 || goals.length >= MAX_GOALS}
        />
        <Button
          variant="default"
          title={tooltipOf(BEST_ORDER)}
          loading={isBusy}
          disabled={!start || goals.length < 2}
          onClick={BEST_ORDER.run}
        >
          {BEST_ORDER.label}
        </Button>
      </div>
      {outcome?.mission === mission && (
        <p className="note" role="status">
          {outcome.text}
        </p>
      )}
    </Section>
  );
}
