import { Button, SegmentedControl } from '@mantine/core';
import { X } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { MAX_ZONES, SLOW_ZONE_MPS, type Zone } from '#app/mission/mission.ts';
import { DRAW_ZONE } from '../commands/editCommands.ts';
import { chooseAndImportPlaces } from '../exchange/importPlaces.ts';
import { useDocument } from '../state/document.ts';
import { changeZone, deleteZone } from '../state/edits.ts';
import { select, useSelected } from '../state/selection.ts';
import { ZONE_NAMES, zoneName } from '../text/names.ts';
import { parseTypedAmount, parseTypedName } from '../text/parseTyped.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { DetailRow, scrollIntoView } from './DetailRow.tsx';
import { ToolButton } from './ToolButton.tsx';

const KINDS = Object.keys(ZONE_NAMES) as Zone['kind'][];
const IMPORT_BUTTON = (
  <Button
    variant="subtle"
    size="compact-xs"
    aria-label="Import goals and zones"
    title="Goals and zones from GeoJSON, KML, GPX or CSV"
    onClick={() => void chooseAndImportPlaces()}
  >
    Import…
  </Button>
);

interface ZoneProps {
  zone: Zone;
  index: number;
}

function Details({ zone, index }: ZoneProps): ReactElement {
  const { least, most } = SLOW_ZONE_MPS;
  return (
    <div className="details" ref={scrollIntoView}>
      <SegmentedControl
        aria-label="Kind of zone"
        data={KINDS.map((value) => ({ value, label: ZONE_NAMES[value] }))}
        value={zone.kind}
        onChange={(kind) => changeZone(index, { kind })}
      />
      <DetailRow
        caption="Name"
        label="Zone name"
        text={zone.name}
        onCommit={(typed) => changeZone(index, { name: parseTypedName(typed) })}
      />
      {zone.kind === 'slow' && (
        <DetailRow
          caption="Speed limit"
          label="Zone speed limit"
          unit="m/s"
          text={String(zone.speedMps)}
          onCommit={(typed) => changeZone(index, { speedMps: parseTypedAmount(typed, 'm/s', most, least) })}
        />
      )}
    </div>
  );
}

const ZoneItem = memo(function ZoneItem(props: ZoneProps & { name: string; isOpen: boolean }): ReactElement {
  const { zone, index, name, isOpen } = props;
  return (
    <div className="item">
      <div className="zone-row">
        <button
          type="button"
          className="zone-summary"
          aria-expanded={isOpen}
          onClick={() => select(isOpen ? null : { kind: 'zone', index })}
        >
          <span className="zone-key" data-kind={zone.kind} title={ZONE_NAMES[zone.kind]} aria-hidden />
          <span className="clipped">{name}</span>
          <span className="dim">
            {zone.kind === 'slow' ? `${zone.speedMps} m/s` : `${zone.polygon.length} corners`}
          </span>
        </button>
        <IconButton label={`Delete ${name}`} icon={X} onClick={() => deleteZone(index)} />
      </div>
      {isOpen && <Details zone={zone} index={index} />}
    </div>
  );
});

export function ZoneSection(): ReactElement {
  const zones = useDocument(({ mission }) => mission.zones);
  const selected = useSelected('zone');
  return (
    <Section title="Zones" aside={IMPORT_BUTTON}>
      {zones.map((zone, index) => (
        <ZoneItem
          key={index}
          zone={zone}
          index={index}
          name={zoneName(zones, index)}
          isOpen={index === selected}
        />
      ))}
      <div className="zone-tools">
        {KINDS.map((kind) => (
          <ToolButton
            key={kind}
            tool={kind}
            command={DRAW_ZONE[kind]}
            noun={ZONE_NAMES[kind]}
            icon="+"
            disabled={zones.length >= MAX_ZONES}
          />
        ))}
      </div>
    </Section>
  );
}
