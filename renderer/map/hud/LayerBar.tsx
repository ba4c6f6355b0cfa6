import { Checkbox, NativeSelect, SegmentedControl } from '@mantine/core';
import type { ReactElement } from 'react';
import { stopsOf } from '#app/mission/mission.ts';
import { ADMISSION_LEVELS } from '#app/planner/risk.ts';
import { useDocument } from '../../state/document.ts';
import { MAP_LAYERS, useView, type View } from '../../state/view.ts';
import { HEADING_NAMES, LAYER_NAMES, LEVEL_NAMES, stopName } from '../../text/names.ts';

const LAYERS = MAP_LAYERS.map((value) => ({ value, label: LAYER_NAMES[value] }));
const HEADINGS = [
  { value: 'worst', label: 'Worst heading' },
  ...HEADING_NAMES.map((name, heading) => ({ value: String(heading), label: `Facing ${name}` })),
];
const LEVELS = [
  { value: 'route', label: 'Route’s level' },
  ...ADMISSION_LEVELS.map((value) => ({ value, label: `${LEVEL_NAMES[value]} level` })),
];

export function LayerBar(): ReactElement {
  const view = useView();
  const mission = useDocument((document) => document.mission);
  const goalCount = stopsOf(mission).length;
  const showsTime = view.showsIsochrones || view.layer === 'route-time';
  return (
    <div className="layer-bar" role="toolbar" aria-label="Layers">
      <SegmentedControl
        aria-label="Layer"
        data={LAYERS}
        value={view.layer}
        onChange={(layer) => useView.setState({ layer })}
      />
      {view.layer === 'risk' && (
        <NativeSelect
          aria-label="Heading of the risk layer"
          data={HEADINGS}
          value={String(view.riskHeading)}
          onChange={({ currentTarget: { value } }) =>
            useView.setState({ riskHeading: value === 'worst' ? value : Number(value) })
          }
        />
      )}
      <Checkbox
        label="Isochrones"
        checked={view.showsIsochrones}
        onChange={({ currentTarget }) => useView.setState({ showsIsochrones: currentTarget.checked })}
      />
      {showsTime && (
        <NativeSelect
          aria-label="Admission level of the route time"
          data={LEVELS}
          value={view.timeLevel}
          onChange={({ currentTarget }) =>
            useView.setState({ timeLevel: currentTarget.value as View['timeLevel'] })
          }
        />
      )}
      {showsTime && goalCount > 1 && (
        <NativeSelect
          aria-label="Goal of the route time"
          data={Array.from({ length: goalCount }, (_, index) => ({
            value: String(index),
            label: stopName(mission, index),
          }))}
          value={String(Math.min(view.timeGoalIndex, goalCount - 1))}
          onChange={({ currentTarget }) => useView.setState({ timeGoalIndex: Number(currentTarget.value) })}
        />
      )}
      <Checkbox
        label="Candidates"
        checked={view.showsCandidates}
        onChange={({ currentTarget }) => useView.setState({ showsCandidates: currentTarget.checked })}
      />
    </div>
  );
}
