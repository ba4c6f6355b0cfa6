import { Button, Modal, Radio } from '@mantine/core';
import type { ReactElement } from 'react';
import { useDocument } from '../state/document.ts';
import { useResults } from '../state/results.ts';
import { useView } from '../state/view.ts';
import { closeExport, exportOffer, useExporting } from './exporting.ts';
import { layerOffers, planOffers } from './offers.ts';

function Form(): ReactElement {
  const { chosen, isWorking, outcome } = useExporting();
  const { mission, terrain } = useDocument((document) => document);
  const plan = useResults((results) => results.plan?.value);
  const view = useView();
  const groups = {
    'The plan': planOffers(mission, terrain, plan),
    'A layer, as GeoTIFF': layerOffers(mission, view, plan),
  };
  const possible = Object.values(groups).flatMap((offers) => offers.filter(({ obstacle }) => !obstacle));
  const offer = possible.find(({ name }) => name === chosen) ?? possible[0];
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!isWorking) void exportOffer(offer);
      }}
    >
      <div className="export-offers">
        {Object.entries(groups).map(([title, offers]) => (
          <fieldset key={title}>
            <legend>{title}</legend>
            {offers.map(({ name, summary, obstacle }) => (
              <Radio
                key={name}
                size="xs"
                name="offer"
                label={name}
                description={obstacle ?? summary}
                disabled={obstacle !== undefined}
                checked={name === offer.name}
                data-autofocus={name === offer.name || undefined}
                onChange={() => useExporting.setState({ chosen: name, outcome: null })}
              />
            ))}
          </fieldset>
        ))}
      </div>
      <div className="dialog-actions export-actions">
        <p role="status" className={outcome?.isFault ? 'fault' : 'note'}>
          {outcome?.text}
        </p>
        <Button variant="default" onClick={closeExport}>
          Close
        </Button>
        <Button type="submit" loading={isWorking}>
          Export…
        </Button>
      </div>
    </form>
  );
}

/** It stays open after a file is written, since one export seldom comes alone. */
export function ExportDialog(): ReactElement | null {
  const isOpen = useExporting((exporting) => exporting.isOpen);
  if (!isOpen) return null;
  return (
    <Modal opened title="Export" size={660} onClose={closeExport}>
      <Form />
    </Modal>
  );
}
