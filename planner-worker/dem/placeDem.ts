import { basename } from 'node:path';
import { RefusalError } from '#app/refusal.ts';
import { determinant, rasterToDem, type Affine, type DemFile, type GroundScale } from './dem.ts';
import { groundScale } from './projection.ts';
import type { TiffCrs } from './tiffCrs.ts';

/** No survey has cells this small, so such a step without a coordinate system is probably in degrees. */
const SMALLEST_PLAUSIBLE_CELL = 0.002;

interface Raster {
  width: number;
  height: number;
  affine: Affine | undefined;
  crs: TiffCrs;
}

function uniformScale(metres: number, coordinateUnit: string): GroundScale {
  return { metresPerUnit: { x: metres, y: metres }, coordinateUnit };
}

function measure(definition: string, { width, height }: Raster, affine: Affine): GroundScale | undefined {
  try {
    const scale = groundScale(definition, rasterToDem(affine, width / 2, height / 2));
    return scale.metresPerUnit.x > 0 && scale.metresPerUnit.y > 0 ? scale : undefined;
  } catch {
    return undefined;
  }
}

/** Settles where a raster lies and how large its cells are, or asks: it never guesses a size. */
export function placeDem(file: DemFile, raster: Raster): GroundScale & { affine: Affine } {
  const { affine, crs } = raster;
  const { cellSizeM } = file;
  const ask = (why: string): RefusalError =>
    new RefusalError(
      'unsupported-dem',
      `${basename(file.path)} ${why}. Give its cell size with --cell-size.`,
    );

  if (!affine) {
    if (cellSizeM === undefined) throw ask('does not say where it lies or how large its cells are');
    const corner = { x: 0, y: raster.height * cellSizeM };
    const northUp = { corner, columnStep: { x: cellSizeM, y: 0 }, rowStep: { x: 0, y: -cellSizeM } };
    return { affine: northUp, ...uniformScale(1, 'm') };
  }
  if (!(Math.abs(determinant(affine)) > 0) || !Number.isFinite(affine.corner.x + affine.corner.y)) {
    throw new RefusalError(
      'unsupported-dem',
      `${basename(file.path)} has broken georeferencing. Export it again.`,
    );
  }
  const step = Math.hypot(affine.columnStep.x, affine.columnStep.y);
  if (cellSizeM !== undefined) return { affine, ...uniformScale(cellSizeM / step, 'units') };

  if (crs.definition !== undefined) {
    const scale = measure(crs.definition, raster, affine);
    if (!scale) throw ask('has a coordinate system that Footfall cannot measure');
    return { affine, ...scale };
  }
  if (step < SMALLEST_PLAUSIBLE_CELL)
    throw ask(`has no coordinate system, and cells of ${step} look like degrees`);
  const metres = crs.metresPerLocalUnit ?? 1;
  return { affine, ...uniformScale(metres, metres === 1 ? 'm' : 'ft') };
}
