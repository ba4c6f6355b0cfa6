import { useEffect, useRef, type ReactElement } from 'react';
import { clamp } from '#app/geometry/scalars.ts';
import { GO2 } from '#app/robot/go2.ts';
import type { HeightGrid } from '#app/terrain/heightGrid.ts';
import { Bar } from '../map/hud/CameraControls.tsx';

const SIDE_PX = 320;
/** Smaller than this, a robot would be a speck that says nothing. */
const LEAST_ROBOT_PX = 3;

/** Lit from the north-west at 45°, with nothing exaggerated: a wrong scale must look wrong. */
function shade({ width, height, cellM, heightsM }: HeightGrid): ImageData {
  const image = new ImageData(width, height);
  for (let row = 0, cell = 0; row < height; row++) {
    const [south, north] = [row > 0 ? width : 0, row < height - 1 ? width : 0];
    for (let column = 0; column < width; column++, cell++) {
      if (Number.isNaN(heightsM[cell])) continue;
      const [west, east] = [column > 0 ? 1 : 0, column < width - 1 ? 1 : 0];
      const eastward = (heightsM[cell + east] - heightsM[cell - west]) / ((east + west) * cellM) || 0;
      const northward =
        (heightsM[cell + north] - heightsM[cell - south]) / (((north + south) / width) * cellM) || 0;
      const light = (Math.SQRT1_2 + (eastward - northward) / 2) / Math.hypot(eastward, northward, 1);
      const at = 4 * ((height - 1 - row) * width + column);
      image.data.fill(255 * (0.1 + 0.9 * clamp(light, 0, 1)), at, at + 3)[at + 3] = 255;
    }
  }
  return image;
}

export function Hillshade({ sketch, hasScale }: { sketch: HeightGrid; hasScale: boolean }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => canvas.current?.getContext('2d')?.putImageData(shade(sketch), 0, 0), [sketch]);
  const { width, height, cellM } = sketch;
  const metresPerPx = (Math.max(width, height) * cellM) / SIDE_PX;
  const robot = { width: GO2.lengthM / metresPerPx, height: GO2.widthM / metresPerPx };
  return (
    <div className="hillshade" style={{ width: SIDE_PX, height: SIDE_PX }}>
      <canvas ref={canvas} role="img" aria-label="Shaded relief of the DEM" width={width} height={height} />
      {hasScale && robot.width >= LEAST_ROBOT_PX && (
        <div className="robot-for-scale" role="img" aria-label="A Go2, to scale" style={robot}>
          <span className="floating">Go2</span>
        </div>
      )}
      {hasScale && <Bar metresPerPx={metresPerPx} />}
    </div>
  );
}
