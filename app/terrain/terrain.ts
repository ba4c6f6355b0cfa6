import type { MapFrame, MapPoint } from '../geometry/frames.ts';
import type { Body } from './body.ts';
import { cellAt, type HeightGrid } from './heightGrid.ts';

/** A source coarser than this cannot show what trips a robot. */
export const RESOLVED_CELL_M = 0.25;

/** A DEM on the planning grid. Heights are measured from `frame.datumM`. */
export interface Terrain extends HeightGrid {
  name: string;
  frame: MapFrame;
  /** The DEM's coordinate system, as a PROJ string or WKT, where it has one that Footfall understands. */
  crs?: string;
  /** Where the DEM has a coordinate system. */
  body?: Body;
  /** What its file leaves unsaid and custom settles, such as "heights are metres". */
  assumptions?: string[];
  /** What the DEM's x and y count: "m", "ft" or "°". */
  coordinateUnit: string;
  /** The larger side of a source cell, on the ground. */
  sourceCellM: number;
  /** 1 where the slope is known but rocks are not. */
  unresolved: Uint8Array;
}

export function isResolved(sourceCellM: number): boolean {
  // A projection's scale makes a nominal 0.25 m cell up to 0.1% larger on the ground.
  return sourceCellM <= RESOLVED_CELL_M * 1.002;
}

export function isUnresolvedAt(terrain: Terrain, { xM, yM }: MapPoint): boolean {
  return terrain.unresolved[cellAt(terrain, xM, yM)] === 1;
}
