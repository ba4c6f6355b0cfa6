import type { ReactElement } from 'react';
import type { GroundStyle } from '../map/groundStyles.ts';

export function Swatch({ look }: { look: GroundStyle }): ReactElement {
  return <span className="swatch" data-pattern={look.pattern} style={{ backgroundColor: look.colour }} />;
}
