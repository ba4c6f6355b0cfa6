import type { ReactElement } from 'react';
import { useKeyCursor } from '../keyCursor.ts';

export function KeyCursor(): ReactElement | null {
  const { at } = useKeyCursor();
  if (!at) return null;
  const cross = 'M-12 0H-3M3 0H12M0-12V-3M0 3V12';
  return (
    <g className="cased" transform={`translate(${at.join(' ')})`}>
      <path d={cross} />
      <path d={cross} />
    </g>
  );
}
