import type { DemPoint } from '#app/geometry/frames.ts';
import { isResolved } from '#app/terrain/terrain.ts';
import { cellSizeM, demBounds, demToRaster, elevationRange, type Dem } from './dem.ts';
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
  probes: Probe[];
}

function known(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}

export async function inspectDem(dem: Dem, points: DemPoint[]): Promise<DemFacts> {
  const { width, height } = dem;
  const elevationsM = await dem.readElevationsM();
  const { min, max, noDataCells } = elevationRange(elevationsM);
  const size = cellSizeM(dem);
  const cellM = Math.max(size.x, size.y);
  const terraceM = findTerraceM({ width, height, elevationsM }, dem.metresPerStored, cellM) ?? null;
  const probes = points.map((point) => {
    const { column, row } = demToRaster(dem.affine, point);
    const onMap = column >= 0 && column < width && row >= 0 && row < height;
    const elevationM = onMap ? known(elevationsM[Math.floor(row) * width + Math.floor(column)]) : null;
    return { ...point, elevationM, onMap };
  });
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
    probes,
  };
}
