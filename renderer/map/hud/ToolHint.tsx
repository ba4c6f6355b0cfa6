import { Button } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { MousePointerClick } from 'lucide-react';
import type { ReactElement } from 'react';
import { useDocument } from '../../state/document.ts';
import { select } from '../../state/selection.ts';
import {
  activeTool,
  chooseTool,
  dropLastCorner,
  finishZone,
  isZoneTool,
  LEAST_CORNERS,
  useTool,
} from '../../state/tool.ts';
import { MeasuredFigures } from '../overlay/MeasuredLine.tsx';

const HINTS = {
  start: 'Click the terrain to place the start.',
  goal: 'Click the terrain to place a goal.',
  robot: 'Click where the robot stands.',
  facing: 'Click a point straight ahead of the robot.',
  brush: 'Drag over the terrain with the brush.',
  measure: <MeasuredFigures />,
  'keep-out': 'Click the corners of the ground to keep out of.',
  'keep-in': 'Click the corners of the ground to stay within.',
  slow: 'Click the corners of the ground to cross slowly.',
};

export function ToolHint(): ReactElement | null {
  const { chosen, corners } = useTool();
  const tool = useDocument(({ mission }) => activeTool(chosen, mission));
  const cancel = (): void => (chosen === 'inspect' ? select(null) : chooseTool('inspect'));
  const whileDrawing = { preventDefault: corners.length > 0 };
  useHotkeys([
    ['Escape', cancel, whileDrawing],
    ['Enter', finishZone, whileDrawing],
    ['Backspace', dropLastCorner, whileDrawing],
  ]);
  if (tool === 'inspect') return null;
  return (
    <div className="hint" role="status">
      <MousePointerClick size={16} />
      {HINTS[tool]}
      {isZoneTool(tool) && (
        <Button variant="white" disabled={corners.length < LEAST_CORNERS} onClick={finishZone}>
          Finish zone
        </Button>
      )}
      {chosen !== 'inspect' && (
        <Button variant="white" onClick={cancel}>
          {tool === 'brush' || tool === 'measure' ? 'Done' : 'Cancel'}
        </Button>
      )}
    </div>
  );
}
