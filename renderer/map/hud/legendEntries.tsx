import type { ReactElement } from 'react';
import type { GroundStyle } from '#app/planner/groundStyles.ts';
import { Swatch } from '../../widgets/Swatch.tsx';
import type { Ramp } from '../ramps.ts';

const RAMP_STOPS = [0, 0.2, 0.4, 0.6, 0.8, 1];

export function Entry({ look }: { look: GroundStyle }): ReactElement {
  return (
    <li>
      <Swatch look={look} />
      {look.name}
    </li>
  );
}

export function RampEntry({ ramp, from, to }: { ramp: Ramp; from: string; to: string }): ReactElement {
  return (
    <li>
      {from}
      <span
        className="ramp"
        style={{ background: `linear-gradient(to right, ${RAMP_STOPS.map(ramp).join()})` }}
      />
      {to}
    </li>
  );
}
