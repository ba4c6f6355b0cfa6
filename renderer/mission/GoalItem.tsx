import { VisuallyHidden } from '@mantine/core';
import { ArrowDown, ArrowUp, BetweenHorizontalStart, ChevronDown, ChevronRight, X } from 'lucide-react';
import { memo, type DragEvent, type ReactElement } from 'react';
import { formatDuration } from '#app/format.ts';
import { MAX_GOALS, MAX_WAIT_S, type Goal } from '#app/mission/mission.ts';
import { CommandButton } from '../commands/CommandButton.tsx';
import { INSERT_GOAL, VISIT_EARLIER, VISIT_LATER } from '../commands/editCommands.ts';
import { useDocument } from '../state/document.ts';
import { changeGoal, deleteGoal, moveGoal, placeWaypoint } from '../state/edits.ts';
import { useResults } from '../state/results.ts';
import { select } from '../state/selection.ts';
import { waypointName } from '../text/names.ts';
import { parseTypedAmount, parseTypedHeading, parseTypedName } from '../text/parseTyped.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { DetailRow, HEADING_CAPTION, scrollIntoView } from './DetailRow.tsx';
import { WaypointRow } from './WaypointRow.tsx';

const DRAGGED_GOAL = 'application/x-footfall-goal';

interface GoalProps {
  goal: Goal;
  index: number;
}

function summaryOf({ name, headingDeg, waitS }: Goal): string {
  const parts = [name, headingDeg !== undefined && `faces ${headingDeg}°`, waitS && `waits ${waitS} s`];
  return parts.filter(Boolean).join(' · ');
}

/** An empty field takes the setting away. */
function unlessEmpty(typed: string, parse: (typed: string) => number): number | undefined {
  return typed.trim() === '' ? undefined : parse(typed);
}

function Details({ goal, index }: GoalProps): ReactElement {
  const count = useDocument(({ mission }) => mission.goals.length);
  const doneS = useResults(({ plan }) =>
    plan?.isStale ? undefined : plan?.value?.route.at(plan.value.departures[index])?.timeS,
  );
  const title = waypointName(index);
  const parseWait = (typed: string): number => parseTypedAmount(typed, 's', MAX_WAIT_S);
  return (
    <div className="details" ref={scrollIntoView}>
      <DetailRow
        caption="Name"
        label={`${title} name`}
        text={goal.name}
        onCommit={(typed) => changeGoal(index, { name: parseTypedName(typed) })}
      />
      <DetailRow
        caption={HEADING_CAPTION}
        label={`${title} heading`}
        unit="°"
        placeholder="any"
        text={String(goal.headingDeg ?? '')}
        onCommit={(typed) => changeGoal(index, { headingDeg: unlessEmpty(typed, parseTypedHeading) })}
      />
      <DetailRow
        caption="Wait"
        label={`${title} wait`}
        unit="s"
        placeholder="0"
        text={String(goal.waitS ?? '')}
        onCommit={(typed) => changeGoal(index, { waitS: unlessEmpty(typed, parseWait) })}
      />
      <div className="detail-actions">
        <span className="dim">{doneS !== undefined && `Done at ${formatDuration(doneS)}`}</span>
        <CommandButton command={INSERT_GOAL} icon={BetweenHorizontalStart} disabled={count >= MAX_GOALS} />
        <CommandButton command={VISIT_EARLIER} icon={ArrowUp} disabled={index === 0} />
        <CommandButton command={VISIT_LATER} icon={ArrowDown} disabled={index === count - 1} />
      </div>
    </div>
  );
}

function acceptGoal(event: DragEvent): void {
  if (event.dataTransfer.types.includes(DRAGGED_GOAL)) event.preventDefault();
}

/** One goal of the list. Dragging its badge onto another goal puts it in that one's place. */
export const GoalItem = memo(function GoalItem({
  goal,
  index,
  isOpen,
}: GoalProps & { isOpen: boolean }): ReactElement {
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const summary = summaryOf(goal);
  return (
    <div
      className="item"
      onDragOver={acceptGoal}
      onDrop={({ dataTransfer }) =>
        dataTransfer.types.includes(DRAGGED_GOAL) &&
        moveGoal(Number(dataTransfer.getData(DRAGGED_GOAL)), index)
      }
    >
      <WaypointRow
        waypoint={index}
        at={goal}
        onPlace={(point) => placeWaypoint(index, point)}
        badge={{
          draggable: true,
          title: 'Drag onto another goal to reorder',
          onDragStart: ({ dataTransfer }) => dataTransfer.setData(DRAGGED_GOAL, String(index)),
        }}
      >
        <IconButton label={`Delete goal ${index + 1}`} icon={X} onClick={() => deleteGoal(index)} />
      </WaypointRow>
      <button
        type="button"
        className="goal-summary"
        aria-expanded={isOpen}
        onClick={() => select(isOpen ? null : { kind: 'goal', index })}
      >
        <Chevron size={12} />
        <VisuallyHidden>{waypointName(index)}: </VisuallyHidden>
        <span className={summary ? 'clipped' : 'dim'}>{summary || 'Name, heading, wait'}</span>
      </button>
      {isOpen && <Details goal={goal} index={index} />}
    </div>
  );
});
