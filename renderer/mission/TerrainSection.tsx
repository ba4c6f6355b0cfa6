import { NativeSelect } from '@mantine/core';
import { ImagePlus, Ruler } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { formatMetres, significant } from '#app/format.ts';
import { ASSUMPTIONS } from '#app/planner/demPreview.ts';
import { UNRESOLVED_STYLE } from '#app/planner/groundStyles.ts';
import type { DemOption } from '#app/refusal.ts';
import { isResolved, RESOLVED_CELL_M } from '#app/terrain/terrain.ts';
import { showRescaling } from '../import/demImport.ts';
import { chooseAndDrape } from '../import/orthophoto.ts';
import { OrthophotoRow } from '../import/OrthophotoRow.tsx';
import { useDocument } from '../state/document.ts';
import { openSample } from '../state/fileActions.ts';
import { useCatalogue } from '../state/results.ts';
import { fileName } from '../text/paths.ts';
import { Facts } from '../widgets/Facts.tsx';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { Swatch } from '../widgets/Swatch.tsx';

/** What was assumed when the terrain was read, less what the operator has confirmed since. */
function Assumptions(): ReactElement | null {
  const source = useDocument(({ mission }) => mission.terrain);
  const assumptions = useDocument(({ terrain }) => terrain.assumptions);
  const standing = (Object.keys(ASSUMPTIONS) as DemOption[])
    .filter((option) => source.kind === 'file' && source[option] === undefined)
    .map((option) => ASSUMPTIONS[option])
    .filter((assumption) => assumptions?.includes(assumption));
  if (standing.length === 0) return null;
  return (
    <p className="note assumed">
      Assumed: {standing.join(', ')}.{' '}
      <button type="button" onClick={() => showRescaling(true)}>
        Check…
      </button>
    </p>
  );
}

export function TerrainSection(): ReactElement {
  const source = useDocument(({ mission }) => mission.terrain);
  const { width, height, cellM, sourceCellM, unresolved, body } = useDocument(({ terrain }) => terrain);
  const isUnresolved = useMemo(() => unresolved.includes(1), [unresolved]);
  const samples = useCatalogue((catalogue) => catalogue.samples);
  const isFile = source.kind === 'file';
  const choices = [
    ...(isFile ? [{ group: 'Your DEM', items: [{ value: '', label: fileName(source.path) }] }] : []),
    { group: 'Samples', items: samples.map(({ id, name }) => ({ value: id, label: name })) },
  ];
  const coarse = isResolved(sourceCellM) ? 'heights in rounded steps' : `cells over ${RESOLVED_CELL_M} m`;
  return (
    <Section
      title="Terrain"
      aside={
        <span className="stepper">
          {body && <span className="tag clipped">on {body.name}</span>}
          {isFile && (
            <IconButton label="Drape an orthophoto…" icon={ImagePlus} onClick={() => void chooseAndDrape()} />
          )}
          {isFile && <IconButton label="Scale and units…" icon={Ruler} onClick={() => showRescaling(true)} />}
        </span>
      }
    >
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
      <OrthophotoRow />
      <Assumptions />
      {isUnresolved && (
        <p className="note unresolved">
          <Swatch look={UNRESOLVED_STYLE} /> Unresolved: {coarse} show slope, but not what trips a robot.
        </p>
      )}
    </Section>
  );
}
