import { NativeSelect } from '@mantine/core';
import type { ReactElement } from 'react';
import { RESOLVED_CELL_M } from '#app/terrain/terrain.ts';
import { UNRESOLVED_STYLE } from '../map/groundStyles.ts';
import { useDocument } from '../state/document.ts';
import { openSample } from '../state/fileActions.ts';
import { useCatalogue } from '../state/results.ts';
import { formatMetres, significant } from '../text/format.ts';
import { fileName } from '../text/paths.ts';
import { Facts } from '../widgets/Facts.tsx';
import { Section } from '../widgets/Section.tsx';
import { Swatch } from '../widgets/Swatch.tsx';

export function TerrainSection(): ReactElement {
  const source = useDocument(({ mission }) => mission.terrain);
  const { width, height, cellM, sourceCellM } = useDocument(({ terrain }) => terrain);
  const samples = useCatalogue((catalogue) => catalogue.samples);
  const isFile = source.kind === 'file';
  const choices = [
    ...(isFile ? [{ group: 'Your DEM', items: [{ value: '', label: fileName(source.path) }] }] : []),
    { group: 'Samples', items: samples.map(({ id, name }) => ({ value: id, label: name })) },
  ];
  return (
    <Section title="Terrain">
      <NativeSelect
        aria-label="Sample or DEM"
        title={isFile ? source.path : samples.find(({ id }) => id === source.id)?.summary}
        data={choices}
        value={isFile ? '' : source.id}
        onChange={({ currentTarget }) => void openSample(currentTarget.value)}
      />
      <Facts
        facts={[
          ['Extent', `${formatMetres(width * cellM)} × ${formatMetres(height * cellM)}`],
          ['Source cell', `${significant(sourceCellM, 2)} m`],
        ]}
      />
      {sourceCellM > RESOLVED_CELL_M && (
        <p className="note unresolved">
          <Swatch look={UNRESOLVED_STYLE} /> Unresolved: cells over {RESOLVED_CELL_M} m show slope, but not
          what trips a robot.
        </p>
      )}
    </Section>
  );
}
