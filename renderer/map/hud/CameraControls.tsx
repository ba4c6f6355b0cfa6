import { Box, Ruler, Scan, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { significant } from '#app/format.ts';
import { CommandButton } from '../../commands/CommandButton.tsx';
import { FACE_NORTH, FROM_ABOVE, isOverhead, MEASURE, WHOLE_MAP } from '../../commands/viewCommands.ts';
import { useMetresPerPx, useViewpoint } from '../camera.ts';

const LONGEST_BAR_PX = 110;

export function CameraControls(): ReactElement {
  const northDeg = useViewpoint((viewpoint) => viewpoint.northDeg);
  const isFromAbove = useViewpoint(isOverhead);
  return (
    <div className="camera-controls floating">
      <button
        type="button"
        className="north"
        aria-label="Face north"
        title="Face north"
        onClick={FACE_NORTH.run}
      >
        <svg viewBox="-15 -15 30 30" style={{ rotate: `${northDeg}deg` }}>
          <text y="-5.5">N</text>
          <path d="M0-3 5 12 0 8.500-5 12Z" />
        </svg>
      </button>
      <CommandButton
        command={isFromAbove ? { ...FROM_ABOVE, label: 'Tilt the view' } : FROM_ABOVE}
        icon={isFromAbove ? Box : Square}
      />
      <CommandButton command={WHOLE_MAP} icon={Scan} />
      <CommandButton command={MEASURE} icon={Ruler} />
    </div>
  );
}

export function ScaleBar(): ReactElement {
  return <Bar metresPerPx={useMetresPerPx()} />;
}

export function Bar({ metresPerPx }: { metresPerPx: number }): ReactElement {
  const longestM = LONGEST_BAR_PX * metresPerPx;
  const decadeM = 10 ** Math.floor(Math.log10(longestM));
  const lengthM = decadeM * ([5, 2].find((multiple) => multiple * decadeM <= longestM) ?? 1);
  return (
    <div
      className="scale-bar floating"
      role="img"
      aria-label="Scale bar"
      title="The scale at the centre of the view"
    >
      {lengthM < 1000 ? `${significant(lengthM, 1)} m` : `${significant(lengthM / 1000, 1)} km`}
      <span style={{ width: lengthM / metresPerPx }} />
    </div>
  );
}
