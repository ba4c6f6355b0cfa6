import { RedFormat } from 'three';
import { cellAt, cellCentre, type GridShape } from '#app/terrain/heightGrid.ts';
import type { MapPoint } from '#app/geometry/frames.ts';
import { useDrive } from '../../drive/live.ts';
import { useMode } from '../../state/mode.ts';
import { dataTexture } from '../scene/dataTexture.ts';
import type { Sheet } from './groundTile.ts';

const SEEN = 255;

/** The cells that a live robot's height map has shown, and that are therefore no longer unresolved. */
let seen: (Sheet & { cells: Uint8Array }) | undefined;

/** Keeps what was seen as far as the new window holds it, as the robot does. */
function movedTo(shape: GridShape): NonNullable<typeof seen> {
  const cells = new Uint8Array(shape.width * shape.height);
  for (let cell = 0; seen && cell < seen.cells.length; cell++) {
    if (seen.cells[cell] !== SEEN) continue;
    const { xM, yM } = cellCentre(seen.shape, cell);
    const moved = cellAt(shape, xM, yM);
    if (moved >= 0) cells[moved] = SEEN;
  }
  seen?.dispose();
  const texture = dataTexture(cells, shape, RedFormat);
  return { shape, cells, texture, dispose: () => texture.dispose() };
}

useDrive.subscribe(({ sighting }, before) => {
  if (sighting === before.sighting) return;
  if (!sighting) {
    seen?.dispose();
    seen = undefined;
    return;
  }
  if (!seen || JSON.stringify(seen.shape) !== JSON.stringify(sighting.grid)) seen = movedTo(sighting.grid);
  for (const cell of sighting.newlySeen) seen.cells[cell] = SEEN;
  seen.texture.needsUpdate = true;
});

/** Only in Drive, since a plan is made on the DEM alone. It asks for no frame: the robot's next move draws it. */
export function seenSheet(): Sheet | undefined {
  return useMode.getState().mode === 'drive' ? seen : undefined;
}

export function isSeenAt({ xM, yM }: MapPoint): boolean {
  return seenSheet() !== undefined && seen?.cells[cellAt(seen.shape, xM, yM)] === SEEN;
}
