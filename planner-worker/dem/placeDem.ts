import { toRad } from '#app/geometry/angles.ts';
import type { DemPoint } from '#app/geometry/frames.ts';
import type { DemFile } from '#app/mission/mission.ts';
import { ASSUMPTIONS } from '#app/planner/demPreview.ts';
import { determinant, northUp, rasterToDem, type Affine, type GroundScale } from './dem.ts';
import { unsupported } from './faults.ts';
import { groundScale } from './projection.ts';
import type { RasterHeader } from './storedRaster.ts';
import { isFoot } from './units.ts';

/** No survey has cells this small, so such a step without a coordinate system is probably in degrees. */
const SMALLEST_PLAUSIBLE_CELL = 0.002;
/** Global DEMs come in these steps too: 7.5, 15, 30 and 60 arc-seconds. */
const CELLS_PER_DEGREE = [480, 240, 120, 60];

/** Why the user must give a figure. It follows the file's name: "does not say…". */
export interface Question {
  question: string;
}

export interface Placement extends GroundScale {
  affine: Affine;
  assumption?: string;
}

function uniformScale(metres: number): GroundScale {
  const coordinateUnit = Math.abs(metres - 1) < 1e-9 ? 'm' : isFoot(metres) ? 'ft' : 'units';
  return { metresPerUnit: { x: metres, y: metres }, coordinateUnit, skewRad: 0 };
}

function looksLikeDegrees(step: number): boolean {
  return (
    step < SMALLEST_PLAUSIBLE_CELL || CELLS_PER_DEGREE.some((cells) => Math.abs(step * cells - 1) < 1e-3)
  );
}

/** Degrees on a body of unknown size: the user gives a cell's north-south side, and the latitude gives the other. */
function degreeScale({ rowStep }: Affine, centre: DemPoint, cellSizeM: number): GroundScale {
  const narrowing = Math.cos(toRad(centre.y));
  const northM = cellSizeM / Math.hypot(narrowing * rowStep.x, rowStep.y);
  return { metresPerUnit: { x: narrowing * northM, y: northM }, coordinateUnit: '°', skewRad: 0 };
}

/** Settles where a raster lies and how large its cells are, or asks. */
export function placeDem({ path, cellSizeM }: DemFile, raster: RasterHeader): Placement | Question {
  const { width, height, affine, crs } = raster;
  if (!affine) {
    if (cellSizeM === undefined) return { question: 'does not say where it lies or how large its cells are' };
    return { affine: northUp(0, height * cellSizeM, cellSizeM), ...uniformScale(1) };
  }
  const centre = rasterToDem(affine, width / 2, height / 2);
  const area = determinant(affine);
  if (area === 0 || !Number.isFinite(area + centre.x + centre.y))
    throw unsupported(path, 'has broken georeferencing. Export it again.');

  const step = Math.hypot(affine.columnStep.x, affine.columnStep.y);
  const measured = crs.definition === undefined ? undefined : groundScale(crs.definition, centre);
  const mayBeDegrees = measured ? measured.coordinateUnit === '°' : (crs.isDegrees ?? looksLikeDegrees(step));
  if (cellSizeM !== undefined) {
    // A user who repeats the file's own step says that it is in metres after all.
    const isDegrees = mayBeDegrees && Math.abs(centre.y) < 90 && cellSizeM > 2 * step;
    const scale = isDegrees ? degreeScale(affine, centre, cellSizeM) : uniformScale(cellSizeM / step);
    return { affine, ...scale };
  }

  if (measured) return { affine, ...measured };
  if (crs.definition !== undefined)
    return { question: 'has a coordinate system that Footfall cannot measure' };
  if (mayBeDegrees) {
    const cells = `cells of ${Number(step.toPrecision(6))} look like degrees`;
    return { question: `has no coordinate system (a .prj beside it would give one), and ${cells}` };
  }
  const unitM = crs.metresPerLocalUnit;
  if (unitM === undefined) return { affine, ...uniformScale(1), assumption: ASSUMPTIONS.cellSizeM };
  return { affine, ...uniformScale(unitM) };
}
