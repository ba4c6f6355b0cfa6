import type { ReactElement } from 'react';
import { useDraft } from '../../state/results.ts';
import { useToScreen } from '../useSurface.ts';
import { pathThrough } from './drape.ts';

export function DraftLine(): ReactElement | null {
  const line = useDraft((draft) => draft.line);
  const toScreen = useToScreen();
  return (
    line && (
      <path
        className="route-draft"
        role="img"
        aria-label="Draft route, not yet checked"
        d={pathThrough(line, toScreen)}
      />
    )
  );
}
