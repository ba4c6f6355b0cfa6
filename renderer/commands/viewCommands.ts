import {
  faceNorth,
  frameBox,
  nudgeCamera,
  OBLIQUE_TILT_DEG,
  OVERHEAD_TILT_DEG,
  setFollowing,
  useViewpoint,
} from '../map/camera.ts';
import { surfaceOf } from '../map/useSurface.ts';
import { getDocument } from '../state/document.ts';
import { PANELS, resetLayout, togglePanel, useLayout, type Panel } from '../state/layout.ts';
import { chooseMode, MODES, useMode } from '../state/mode.ts';
import { toggleTool, useTool } from '../state/tool.ts';
import { MAP_LAYERS, useView } from '../state/view.ts';
import { MODE_NAMES } from '../text/names.ts';
import type { Command } from './command.ts';

const NEARLY_OVERHEAD_DEG = 2;
const ZOOM_STEP = 1.4;
const TURN_STEP_DEG = 15;
const PANEL_COMMANDS: Record<Panel, Pick<Command, 'label' | 'keys'>> = {
  left: { label: 'Left panel', keys: ['['] },
  right: { label: 'Right panel', keys: [']'] },
  below: { label: 'Bottom panel', keys: ['\\'] },
};

const tiltDeg = (): number => useViewpoint.getState().tiltDeg;
const isFollowing = (): boolean => useViewpoint.getState().isFollowing;

export function isOverhead(viewpoint: { tiltDeg: number }): boolean {
  return viewpoint.tiltDeg < NEARLY_OVERHEAD_DEG;
}

export const FROM_ABOVE: Command = {
  label: 'View from above',
  keys: ['T'],
  isChecked: () => isOverhead(useViewpoint.getState()),
  run: () => faceNorth(isOverhead(useViewpoint.getState()) ? OBLIQUE_TILT_DEG : OVERHEAD_TILT_DEG),
};
export const FACE_NORTH: Command = {
  label: 'Face north',
  keys: ['N'],
  run: () => faceNorth(Math.max(tiltDeg(), OVERHEAD_TILT_DEG)),
};
export const WHOLE_MAP: Command = {
  label: 'Show the whole map',
  keys: ['H'],
  run: () => frameBox(surfaceOf(getDocument().terrain).bounds, Math.min(tiltDeg(), OBLIQUE_TILT_DEG)),
};
export const MEASURE: Command = {
  label: 'Measure',
  keys: ['M'],
  isChecked: () => useTool.getState().chosen === 'measure',
  run: () => toggleTool('measure'),
};

function nextLayer(): void {
  useView.setState(({ layer }) => ({
    layer: MAP_LAYERS[(MAP_LAYERS.indexOf(layer) + 1) % MAP_LAYERS.length],
  }));
}

export const VIEW_COMMANDS: Command[][] = [
  MODES.map((mode, index) => ({
    label: MODE_NAMES[mode],
    keys: [String(index + 1)],
    isChecked: () => useMode.getState().mode === mode,
    run: () => chooseMode(mode),
  })),
  [MEASURE, { label: 'Next layer', keys: ['L'], run: nextLayer }],
  [
    FROM_ABOVE,
    {
      label: 'Follow the robot',
      keys: ['F'],
      isEnabled: () => useMode.getState().mode !== 'plan',
      isChecked: isFollowing,
      run: () => setFollowing(!isFollowing()),
    },
    FACE_NORTH,
    WHOLE_MAP,
    { label: 'Zoom in', keys: ['=', '[plus]', 'shift+[plus]'], run: () => nudgeCamera({ zoom: ZOOM_STEP }) },
    { label: 'Zoom out', keys: ['minus'], run: () => nudgeCamera({ zoom: 1 / ZOOM_STEP }) },
    { label: 'Turn the view left', keys: [','], run: () => nudgeCamera({ turnDeg: -TURN_STEP_DEG }) },
    { label: 'Turn the view right', keys: ['.'], run: () => nudgeCamera({ turnDeg: TURN_STEP_DEG }) },
  ],
  [
    ...PANELS.map((panel) => ({
      ...PANEL_COMMANDS[panel],
      isEnabled: () => useMode.getState().mode !== 'drive',
      isChecked: () => !useLayout.getState().hidden.includes(panel),
      run: () => togglePanel(panel),
    })),
    { label: 'Reset the layout', run: resetLayout },
  ],
];
