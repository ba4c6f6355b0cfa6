import { Box, Scan, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { significant } from '../../text/format.ts';
import { IconButton } from '../../widgets/IconButton.tsx';
import {
  faceNorth,
  frameBox,
  OBLIQUE_TILT_DEG,
  OVERHEAD_TILT_DEG,
  useMetresPerPx,
  useViewpoint,
} from '../camera.ts';
import { useSurface } from '../useSurface.ts';

const LONGEST_BAR_PX = 110;
const NEARLY_OVERHEAD_DEG = 2;

export function CameraControls(): ReactElement {
  const northDeg = useViewpoint((viewpoint) => viewpoint.northDeg);
  const tiltDeg = useViewpoint((viewpoint) => viewpoint.tiltDeg);
  const { bounds } = useSurface();
  return (
    <div className="camera-controls floating">
      <button
        type="button"
        className="north"
        aria-label="Face north"
        title="Face north"
        onClick={() => faceNorth(Math.max(tiltDeg, OVERHEAD_TILT_DEG))}
      >
        <svg viewBox="-15 -15 30 30" style={{ rotate: `${northDeg}deg` }}>
          <text y="-5.5">N</text>
          <path d="M0-3 5 12 0 8.500-5 12Z" />
        </svg>
      </button>
      {tiltDeg < NEARLY_OVERHEAD_DEG ? (
        <IconButton label="Tilt the view" icon={Box} onClick={() => faceNorth(OBLIQUE_TILT_DEG)} />
      ) : (
        <IconButton label="View from above" icon={Square} onClick={() => faceNorth(OVERHEAD_TILT_DEG)} />
      )}
      <IconButton
        label="Show the whole map"
        icon={Scan}
        onClick={() => frameBox(bounds, Math.min(tiltDeg, OBLIQUE_TILT_DEG))}
      />
    </div>
  );
}

export function ScaleBar(): ReactElement {
  const metresPerPx = useMetresPerPx();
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
      {significant(lengthM, 1)} m
      <span style={{ width: lengthM / metresPerPx }} />
    </div>
  );
}
