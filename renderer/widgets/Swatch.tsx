import type { ReactElement } from 'react';
import type { GroundStyle } from '#app/planner/groundStyles.ts';

export function Swatch({ look }: { look: GroundStyle }): ReactElement {
  return <span className="swatch" data-pattern={look.pattern} style={{ backgroundColor: look.colour }} />;
}
