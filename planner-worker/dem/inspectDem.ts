import type { DemPoint } from '#app/geometry/frames.ts';
import type { Body } from '#app/terrain/body.ts';
import { isResolved } from '#app/terrain/terrain.ts';
import { cellSizeM, demBounds, demToRaster, type Dem } from './dem.ts';
import { scanDem } from './scanDem.ts';
import { sampleOf } from './SourceCells.ts';
import { findTerraceM } from './terraces.ts';

export interface Probe extends DemPoint {
  /** The value of the source cell that holds the point; null on NoData and off the map. */
  elevationM: number | null;
  onMap: boolean;
}

/** Facts of the source grid, before any resampling. */
export interface DemFacts {
  width: number;
  height: number;
  cellSizeM: { x: number; y: number };
  bounds: { min: DemPoint; max: DemPoint };
  elevationM: { min: number | null; max: number | null };
  noDataCells: number;
  /** The step to which heights were rounded, where that is coarse enough to leave terraces. */
  terraceM: number | null;
  unresolved: boolean;
  assumptions: string[];
  body: Body | null;
  probes: Probe[];
}

function known(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}

/** Reads a piece at a time, so it takes the same memory for a file of any size. */
export async function inspectDem(dem: Dem, points: DemPoint[]): Promise<DemFacts> {
  const { width, height } = dem;
  const cells = points.map((point) => demToRaster(dem.affine, point));
  const probes: Probe[] = points.map((point) => ({ ...point, elevationM: null, onMap: false }));
  const { min, max, noDataCells } = await scanDem(dem, (piece) => {
    cells.forEach((cell, index) => {
      const [column, row] = [Math.floor(cell.column) - piece.column, Math.floor(cell.row) - piece.row];
      if (!(column >= 0 && column < piece.width && row >= 0 && row < piece.height)) return;
      probes[index].elevationM = known(piece.elevationsM[row * piece.width + column]);
      probes[index].onMap = true;
    });
  });
  const size = cellSizeM(dem);
  const cellM = Math.max(size.x, size.y);
  const terraceM = findTerraceM(await sampleOf(dem), dem.metresPerStored, cellM) ?? null;
  return {
    width,
    height,
    cellSizeM: size,
    bounds: demBounds(dem),
    elevationM: { min: known(min), max: known(max) },
    noDataCells,
    terraceM,
    unresolved: !isResolved(cellM) || terraceM !== null,
    assumptions: dem.assumptions,
    body: dem.body ?? null,
    probes,
  };
}
