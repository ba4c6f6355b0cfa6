import type { ReactElement } from 'react';
import { useDraft } from '../../state/results.ts';
import { useLongLines } from '../useLongLines.ts';

export function DraftLine(): ReactElement | null {
  const line = useDraft((draft) => draft.line);
  const { pathOf } = useLongLines();
  return (
    line && (
      <path className="route-draft" role="img" aria-label="Draft route, not yet checked" d={pathOf(line)} />
    )
  );
}
