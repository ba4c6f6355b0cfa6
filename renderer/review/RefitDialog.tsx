import { Button, Checkbox, Modal, TextInput } from '@mantine/core';
import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { fixed } from '#app/format.ts';
import { isPowerTable, type Refitted } from '#app/planner/refit.ts';
import { EnergyFit } from '../packs/EnergyFit.tsx';
import { choosePack, packLabel } from '../packs/packs.ts';
import { useDocument } from '../state/document.ts';
import { fileName, isAbsolute } from '../text/paths.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { logDate, logTitle } from './logNames.ts';
import { addRefitFile, chooseRefitFolder, closeRefit, runRefit, useRefit } from './refit.ts';
import { useReview } from './review.ts';

function Form(): ReactElement {
  const { added, picked, isOnMap, out, isWorking, fault } = useRefit();
  const logs = useReview((review) => review.logs);
  const { pack, payloadKg } = useDocument(({ mission }) => mission);
  const choices = [
    ...added.map((path) => ({ path, label: fileName(path) })),
    ...(logs ?? []).map(({ path, name, modifiedAt }) => ({
      path,
      label: `${logTitle(name)} · ${logDate(modifiedAt)}`,
    })),
  ];
  return (
    <>
      <fieldset className="pack-form" disabled={isWorking}>
        <p>
          Footfall copies the pack “{packLabel(pack)}”, and moves its risk, time and energy towards what these
          runs show. A CSV table of time, position, voltage and current calibrates the energy alone.
        </p>
        <Checkbox.Group value={picked} onChange={(paths) => useRefit.setState({ picked: paths })}>
          <div className="refit-logs">
            {choices.map(({ path, label }) => (
              <Checkbox key={path} value={path} label={label} />
            ))}
          </div>
        </Checkbox.Group>
        <Button variant="default" onClick={() => void addRefitFile()}>
          Add a log or a table…
        </Button>
        {picked.some(isPowerTable) && (
          <Checkbox
            label="The tables’ positions are on this mission’s map"
            description={`It then gives their slopes and surfaces. Either way, the payload is the mission’s ${payloadKg} kg.`}
            checked={isOnMap}
            onChange={({ currentTarget }) => useRefit.setState({ isOnMap: currentTarget.checked })}
          />
        )}
        <TextInput
          label="New pack’s folder"
          description="The full path of a folder that is new or empty"
          value={out}
          onChange={({ currentTarget }) => useRefit.setState({ out: currentTarget.value })}
          rightSection={
            <IconButton
              label="Browse for the folder"
              icon={FolderOpen}
              onClick={() => void chooseRefitFolder()}
            />
          }
        />
      </fieldset>
      {fault && (
        <p className="fault" role="alert">
          {fault}
        </p>
      )}
      <div className="dialog-actions">
        <Button variant="default" disabled={isWorking} onClick={closeRefit}>
          Cancel
        </Button>
        <Button
          loading={isWorking}
          disabled={picked.length === 0 || !isAbsolute(out)}
          onClick={() => void runRefit()}
        >
          Refit
        </Button>
      </div>
    </>
  );
}

function Result({ card: { refit, energy }, notes }: Refitted): ReactElement {
  const out = useRefit((state) => state.out);
  function planWithIt(): void {
    choosePack(out);
    closeRefit();
  }
  return (
    <>
      <div className="pack-card">
        <p>
          The new pack is in {out}.
          {refit &&
            ` It has learned from ${refit.legs} legs, and its times are × ${fixed(refit.adjustment.timeScale, 2)}.`}
        </p>
        {notes.map((note) => (
          <p key={note} className="fault">
            {note}
          </p>
        ))}
        {energy && <EnergyFit energy={energy} />}
      </div>
      <div className="dialog-actions">
        <Button variant="default" onClick={closeRefit}>
          Close
        </Button>
        <Button onClick={planWithIt}>Plan with it</Button>
      </div>
    </>
  );
}

export function RefitDialog(): ReactElement | null {
  const { isOpen, isWorking, result } = useRefit();
  if (!isOpen) return null;
  return (
    <Modal opened title="Refit a pack" size={600} onClose={() => !isWorking && closeRefit()}>
      {result ? <Result {...result} /> : <Form />}
    </Modal>
  );
}
