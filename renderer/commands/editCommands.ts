import { MAX_GOALS, MAX_ZONES, type Mission, type Zone } from '#app/mission/mission.ts';
import { getDocument } from '../state/document.ts';
import { deleteGoal, deleteZone, editMission, moveGoal } from '../state/edits.ts';
import { redo, undo, useHistory } from '../state/history.ts';
import { revealSection } from '../state/layout.ts';
import { useMode } from '../state/mode.ts';
import { orderGoals } from '../state/ordering.ts';
import { getSelected, useSelection } from '../state/selection.ts';
import { chooseTool, toggleTool } from '../state/tool.ts';
import { GOALS_TITLE, ZONE_NAMES } from '../text/names.ts';
import type { Command } from './command.ts';

/** These commands are for Plan, whose panel shows what they do. */
function inPlan(holds: (mission: Mission) => boolean = () => true): () => boolean {
  return () => useMode.getState().mode === 'plan' && holds(getDocument().mission);
}

export const UNDO: Command = {
  label: 'Undo',
  keys: ['mod+Z'],
  yieldsToTyping: true,
  isEnabled: () => useHistory.getState().past.length > 0,
  run: undo,
};
export const REDO: Command = {
  label: 'Redo',
  keys: ['mod+shift+Z', 'ctrl+Y'],
  yieldsToTyping: true,
  isEnabled: () => useHistory.getState().future.length > 0,
  run: redo,
};

export const ADD_GOAL: Command = {
  label: 'Add a goal',
  keys: ['G'],
  isEnabled: inPlan(({ goals }) => goals.length < MAX_GOALS),
  run: () => toggleTool('goal'),
};
export const INSERT_GOAL: Command = {
  label: 'Insert a goal before this one',
  keys: ['I'],
  isEnabled: inPlan(({ goals }) => getSelected('goal') !== null && goals.length < MAX_GOALS),
  run: () => chooseTool('goal', getSelected('goal') ?? undefined),
};

function shiftGoal(label: string, key: string, by: number): Command {
  const target = (): number => (getSelected('goal') ?? NaN) + by;
  return {
    label,
    keys: [key],
    isEnabled: inPlan(({ goals }) => target() >= 0 && target() < goals.length),
    run: () => moveGoal(target() - by, target()),
  };
}
export const VISIT_EARLIER = shiftGoal('Visit this goal earlier', 'alt+ArrowUp', -1);
export const VISIT_LATER = shiftGoal('Visit this goal later', 'alt+ArrowDown', 1);

export const BEST_ORDER: Command = {
  label: 'Best order',
  keys: ['B'],
  isEnabled: inPlan(({ start, goals }) => start !== null && goals.length > 1),
  run() {
    revealSection(GOALS_TITLE);
    return orderGoals();
  },
};
export const RETURN_TO_START: Command = {
  label: 'Return to the start',
  isEnabled: inPlan(),
  isChecked: () => getDocument().mission.returnsToStart,
  run: () => editMission(({ returnsToStart }) => ({ returnsToStart: !returnsToStart })),
};

function drawZone(kind: Zone['kind'], key: string): Command {
  return {
    label: `Draw a ${ZONE_NAMES[kind].toLowerCase()} zone`,
    keys: [key],
    isEnabled: inPlan(({ zones }) => zones.length < MAX_ZONES),
    run: () => toggleTool(kind),
  };
}
export const DRAW_ZONE: Record<Zone['kind'], Command> = {
  'keep-out': drawZone('keep-out', 'K'),
  'keep-in': drawZone('keep-in', 'shift+K'),
  slow: drawZone('slow', 'Z'),
};

const DELETE: Command = {
  label: 'Delete this goal or zone',
  keys: ['Delete'],
  isEnabled: inPlan(() => useSelection.getState().selection !== null),
  run() {
    const { selection } = useSelection.getState();
    if (selection) (selection.kind === 'goal' ? deleteGoal : deleteZone)(selection.index);
  },
};

export const EDIT_COMMANDS: Command[][] = [
  [UNDO, REDO, DELETE],
  [{ label: 'Move the start', isEnabled: inPlan(), run: () => toggleTool('start') }, ADD_GOAL, INSERT_GOAL],
  [VISIT_EARLIER, VISIT_LATER, BEST_ORDER, RETURN_TO_START],
  Object.values(DRAW_ZONE),
];
