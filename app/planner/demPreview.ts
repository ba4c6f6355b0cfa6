import type { DemOption } from '../refusal.ts';
import type { Body } from '../terrain/body.ts';
import type { HeightGrid } from '../terrain/heightGrid.ts';

export const FOOT_M = 0.3048;

/** What custom settles where a file is silent, by the figure that would replace it. */
export const ASSUMPTIONS: Record<DemOption, string> = {
  cellSizeM: 'positions are metres',
  zScale: 'heights are metres',
};

/** What a file says of a figure by itself, whatever the user has given. */
export interface OwnFigure {
  /** Why the user must give it. It follows the file's name: "does not say…". */
  question?: string;
  isAssumed: boolean;
  /** Where only the unit is open: the figure if that unit is the metre, and the same for the height of a stored 0. */
  inMetres?: { value: number; zOffsetM?: number };
}

/** A DEM as it would be read with the figures given so far. One that is still needed has a stand-in. */
export interface DemPreview {
  own: Record<DemOption, OwnFigure>;
  /** The source's columns and rows. */
  width: number;
  height: number;
  /** As `--cell-size` means it. */
  cellSizeM: number;
  zScale: number;
  zOffsetM: number;
  extentM: { east: number; north: number };
  elevationM: { min: number; max: number };
  /** The slope that a hundredth of the ground is steeper than, measured across the cells of `sketch`. */
  steepDeg: number;
  /** The whole map, north up, in few cells. */
  sketch: HeightGrid;
  body?: Body;
  /** Why it could not be planned on, at these figures. */
  obstacle?: string;
}
