import type { DemPoint } from '#app/geometry/frames.ts';
import type { Body } from '#app/terrain/body.ts';

/** Places a raster: a position is `corner + column * columnStep + row * rowStep`, from the first cell's outer corner. */
export interface Affine {
  corner: DemPoint;
  columnStep: DemPoint;
  rowStep: DemPoint;
}

/** What a DEM's coordinates mean on the ground, at the centre of the map. */
export interface GroundScale {
  metresPerUnit: { x: number; y: number };
  coordinateUnit: string;
  /** The definition that these were measured from, if any. */
  crs?: string;
  /** How far its x and y axes are from a right angle there. */
  skewRad: number;
}

/** A rectangle of cells, counted in the file's order. */
export interface CellWindow {
  column: number;
  row: number;
  width: number;
  height: number;
}

/** Where a DEM's cells lie on the ground. */
export interface DemPlace extends GroundScale {
  name: string;
  width: number;
  height: number;
  affine: Affine;
}

/** A DEM as its file stores it. The header is read at once and the heights on request, so a refusal is quick. */
export interface Dem extends DemPlace {
  /** The height of one stored unit. */
  metresPerStored: number;
  /** What the file leaves unsaid and its format's custom settles, such as "heights are metres". */
  assumptions: string[];
  /** Where the file has a coordinate system. */
  body?: Body;
  /** A window that lies inside the raster, or all of it. Row by row in the file's order; NaN is NoData. */
  readElevationsM(window?: CellWindow): Promise<Float64Array>;
}

export function rasterToDem({ corner, columnStep, rowStep }: Affine, column: number, row: number): DemPoint {
  return {
    x: corner.x + column * columnStep.x + row * rowStep.x,
    y: corner.y + column * columnStep.y + row * rowStep.y,
  };
}

/** Square cells, first row north. */
export function northUp(west: number, north: number, cell: number): Affine {
  return { corner: { x: west, y: north }, columnStep: { x: cell, y: 0 }, rowStep: { x: 0, y: -cell } };
}

/** For a transform that was given from the centre of the first cell. */
export function fromCentre(centred: Affine): Affine {
  return { ...centred, corner: rasterToDem(centred, -0.5, -0.5) };
}

export function determinant({ columnStep, rowStep }: Affine): number {
  return columnStep.x * rowStep.y - columnStep.y * rowStep.x;
}

export function demToRaster(affine: Affine, point: DemPoint): { column: number; row: number } {
  const { corner, columnStep, rowStep } = affine;
  const x = point.x - corner.x;
  const y = point.y - corner.y;
  const area = determinant(affine);
  return {
    column: (x * rowStep.y - y * rowStep.x) / area,
    row: (y * columnStep.x - x * columnStep.y) / area,
  };
}

/** The ground length of one column step (x) and one row step (y). */
export function cellSizeM({ affine, metresPerUnit }: DemPlace): { x: number; y: number } {
  const lengthM = (step: DemPoint): number => Math.hypot(step.x * metresPerUnit.x, step.y * metresPerUnit.y);
  return { x: lengthM(affine.columnStep), y: lengthM(affine.rowStep) };
}

export function demBounds({ affine, width, height }: DemPlace): { min: DemPoint; max: DemPoint } {
  const corners = [0, width].flatMap((column) => [0, height].map((row) => rasterToDem(affine, column, row)));
  const xs = corners.map(({ x }) => x);
  const ys = corners.map(({ y }) => y);
  return { min: { x: Math.min(...xs), y: Math.min(...ys) }, max: { x: Math.max(...xs), y: Math.max(...ys) } };
}

/** The lowest and highest known elevation (infinite when none is known), and how many cells have none. */
export function elevationRange(elevationsM: Float64Array): { min: number; max: number; noDataCells: number } {
  let min = Infinity;
  let max = -Infinity;
  let noDataCells = 0;
  for (let cell = 0; cell < elevationsM.length; cell++) {
    const elevationM = elevationsM[cell];
    if (Number.isNaN(elevationM)) noDataCells++;
    if (elevationM < min) min = elevationM;
    if (elevationM > max) max = elevationM;
  }
  return { min, max, noDataCells };
}
