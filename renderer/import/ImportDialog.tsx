import { Button, Loader, Modal } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { fixed, formatMetres, significant } from '#app/format.ts';
import type { DemFile } from '#app/mission/mission.ts';
import type { DemPreview } from '#app/planner/demPreview.ts';
import { isResolved } from '#app/terrain/terrain.ts';
import { useDocumentStore } from '../state/document.ts';
import { openMission } from '../state/fileActions.ts';
import { dismissFailure, usePrompts } from '../state/prompts.ts';
import { fileName } from '../text/paths.ts';
import { Facts } from '../widgets/Facts.tsx';
import { rescaleTerrain, showRescaling, usePreview, useRescaling } from './demImport.ts';
import { FigureFields, isMissing } from './FigureFields.tsx';
import { Hillshade } from './Hillshade.tsx';

/** Outside these, the steepest ground of a whole map is more likely a wrong unit than a real place. */
const LIKELY_STEEP_DEG = { least: 0.05, most: 75 };

function doubtOf({ steepDeg, elevationM }: DemPreview): string | undefined {
  if (steepDeg > LIKELY_STEEP_DEG.most)
    return 'This is very steep. Is the cell size too small, or the height unit too large?';
  if (steepDeg < LIKELY_STEEP_DEG.least && elevationM.max > elevationM.min)
    return 'This is almost level. Is the cell size too large, or the height unit too small?';
  return undefined;
}

function Findings({ file, preview }: { file: DemFile; preview: DemPreview }): ReactElement {
  const { width, height, extentM, elevationM, steepDeg, sketch, cellSizeM, body, obstacle } = preview;
  const hasSize = !isMissing(file, preview, 'cellSizeM');
  const hasHeights = !isMissing(file, preview, 'zScale');
  const warning = obstacle ?? (hasSize && hasHeights && doubtOf(preview));
  return (
    <div className="findings" role="group" aria-label="Preview">
      <Hillshade sketch={sketch} hasScale={hasSize} />
      <Facts
        facts={[
          [
            'Cells',
            `${width} × ${height}${hasSize && !isResolved(cellSizeM) ? ', too coarse for rocks' : ''}`,
          ],
          ['Extent', hasSize ? `${formatMetres(extentM.east)} × ${formatMetres(extentM.north)}` : '–'],
          ['Elevation', hasHeights ? `${fixed(elevationM.min, 2)} m to ${fixed(elevationM.max, 2)} m` : '–'],
          [
            'Steepest 1 %',
            hasSize && hasHeights
              ? `${fixed(steepDeg, 0)}° or more, across ${significant(sketch.cellM, 2)} m`
              : '–',
          ],
          body && ['On', body.name],
        ]}
      />
      {warning && (
        <p className="fault" role="alert">
          {warning}
        </p>
      )}
    </div>
  );
}

interface FormProps {
  given: DemFile;
  verb: string;
  /** `isSameGround`: the figures only confirm those that the dialog began with. */
  accept: (file: DemFile, isSameGround: boolean) => void;
  close: () => void;
  note?: string;
}

function groundKey({ cellSizeM, zScale, zOffsetM }: DemPreview): string {
  return [cellSizeM, zScale, zOffsetM].join();
}

function Form({ given, verb, accept, close, note }: FormProps): ReactElement {
  const [file, setFile] = useState(given);
  const { answer, isStale } = usePreview(file);
  const preview = answer?.status === 'ok' ? answer.value : undefined;
  const [first, setFirst] = useState<DemPreview>();
  if (preview && !first) setFirst(preview);
  const isReady =
    preview &&
    (isStale || preview.obstacle === undefined) &&
    !isMissing(file, preview, 'cellSizeM') &&
    !isMissing(file, preview, 'zScale');
  const isSameGround = !isStale && preview && first && groundKey(preview) === groundKey(first);
  return (
    <Modal
      opened
      title={`Scale and units of ${fileName(given.path)}`}
      size={660}
      closeOnClickOutside={false}
      onClose={close}
    >
      {preview && (
        <div className="dem-import" aria-busy={isStale}>
          <Findings file={file} preview={preview} />
          <FigureFields
            file={file}
            preview={preview}
            change={(figures) => setFile({ ...file, ...figures })}
          />
        </div>
      )}
      {!answer && (
        <div className="waiting" role="status">
          <Loader size={13} /> Reading the file…
        </div>
      )}
      {answer?.status === 'refused' && (
        <p className="fault" role="alert">
          {answer.message}
        </p>
      )}
      <div className="dialog-actions">
        {note && <p className="note">{note}</p>}
        <Button variant="default" onClick={close}>
          Cancel
        </Button>
        <Button disabled={!isReady} onClick={() => accept(file, isSameGround === true)}>
          {verb}
        </Button>
      </div>
    </Modal>
  );
}

/** Asks for what a DEM that is being opened leaves open, or shows the figures of the mission's own. */
export function ImportDialog(): ReactElement | null {
  const attempt = usePrompts(({ failure }) => (failure?.refusal.needs ? failure.attempt : undefined));
  const own = useDocumentStore(({ document }) => document?.mission.terrain);
  const { isOpen } = useRescaling();
  if (attempt?.mission.terrain.kind === 'file') {
    const { mission } = attempt;
    return (
      <Form
        key={attempt.mission.terrain.path}
        given={attempt.mission.terrain}
        verb="Open"
        accept={(terrain) => void openMission({ ...attempt, mission: { ...mission, terrain } })}
        close={dismissFailure}
      />
    );
  }
  if (!isOpen || own?.kind !== 'file') return null;
  return (
    <Form
      given={own}
      verb="Apply"
      note="Goals and zones keep their coordinates. A new scale clears the undo history."
      accept={(file, isSameGround) => void rescaleTerrain(file, isSameGround)}
      close={() => showRescaling(false)}
    />
  );
}
