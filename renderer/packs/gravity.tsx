import type { ReactElement } from 'react';
import { gravityWarning } from '#app/terrain/body.ts';
import { useDocument } from '../state/document.ts';
import type { Fact } from '../widgets/Facts.tsx';
import { usePackCard } from './packs.ts';

/** Of the mission's pack, or another, on the open DEM. */
export function useGravityWarning(pack?: string): ReturnType<typeof gravityWarning> {
  const card = usePackCard(pack);
  const body = useDocument(({ terrain }) => terrain.body);
  return card && gravityWarning(card, body);
}

/** For a row of totals. */
export function gravityFact(warning: ReturnType<typeof gravityWarning>): Fact | undefined {
  return (
    warning && [
      'Gravity',
      <span className="other-gravity" title={warning.full}>
        {warning.brief}
      </span>,
    ]
  );
}

/** `isBrief` is for where the whole sentence would not fit, or is in sight already. */
export function GravityNote({
  pack,
  isBrief = false,
}: {
  pack?: string;
  isBrief?: boolean;
}): ReactElement | null {
  const warning = useGravityWarning(pack);
  if (!warning) return null;
  return (
    <p className="note other-gravity" title={warning.full}>
      {isBrief ? `Figures ${warning.brief}` : warning.full}
    </p>
  );
}
