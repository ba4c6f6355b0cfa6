import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { useDocument } from '../state/document.ts';
import { deleteZone } from '../state/edits.ts';
import { ZONE_NAMES, zoneName } from '../text/names.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { ToolButton } from './ToolButton.tsx';

export function ZoneSection(): ReactElement {
  const zones = useDocument(({ mission }) => mission.zones);
  return (
    <Section title="Zones">
      {zones.map(({ kind, polygon }, index) => (
        <div key={index} className="zone-row">
          <span className="zone-key" data-kind={kind} title={ZONE_NAMES[kind]} />
          <span className="clipped">{zoneName(zones, index)}</span>
          <span className="dim">{polygon.length} corners</span>
          <IconButton label={`Delete ${zoneName(zones, index)}`} icon={X} onClick={() => deleteZone(index)} />
        </div>
      ))}
      <div className="button-row">
        <ToolButton tool="keep-out" noun={ZONE_NAMES['keep-out']} />
        <ToolButton tool="keep-in" noun={ZONE_NAMES['keep-in']} />
      </div>
    </Section>
  );
}
