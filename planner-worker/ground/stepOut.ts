import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { lerp } from '#app/geometry/scalars.ts';
import { cellAt, cellCentre } from '#app/terrain/heightGrid.ts';
import { clearanceM, type ClosedMask } from './closedMask.ts';
import { BODY_RADIUS_M, PLANNING_MARGIN_M } from './footprint.ts';
import { ALL_HEADINGS, type Ground } from './legalMoves.ts';

const REACH_CELLS = 15;
const SAMPLE_M = 0.05;
/** Passing along a straight wall, the distance to its cells' centres ripples by about this much. */
const RIPPLE_M = 0.015;
const TURNING_ROOM_M = BODY_RADIUS_M + PLANNING_MARGIN_M;

function neverNearer(mask: ClosedMask, from: MapPoint, to: MapPoint): boolean {
  const samples = Math.ceil(distanceM(from, to) / SAMPLE_M);
  let widestM = 0;
  for (let sample = 0; sample <= samples; sample++) {
    const xM = lerp(from.xM, to.xM, sample / samples);
    const yM = lerp(from.yM, to.yM, sample / samples);
    const roomM = clearanceM(mask, xM, yM, TURNING_ROOM_M);
    if (roomM < widestM - RIPPLE_M) return false;
    widestM = Math.max(widestM, roomM);
  }
  return true;
}

/**
 * The nearest place with room to turn, for a robot that stands too close to closed ground to do so. It gets
 * there sideways or backwards, and its distance from closed ground only grows on the way. Nothing, if the
 * robot has room where it is or there is no such place.
 */
export function findStepOut(ground: Ground, from: MapPoint): MapPoint | undefined {
  if (clearanceM(ground, from.xM, from.yM, 2 * TURNING_ROOM_M) >= TURNING_ROOM_M) return undefined;

  const places: MapPoint[] = [];
  for (let rows = -REACH_CELLS; rows <= REACH_CELLS; rows++) {
    for (let columns = -REACH_CELLS; columns <= REACH_CELLS; columns++) {
      const cell = cellAt(ground, from.xM + columns * ground.cellM, from.yM + rows * ground.cellM);
      if (cell >= 0 && ground.turnable[cell] === ALL_HEADINGS) places.push(cellCentre(ground, cell));
    }
  }
  return places
    .sort((a, b) => distanceM(from, a) - distanceM(from, b))
    .find((place) => distanceM(from, place) > 0 && neverNearer(ground, from, place));
}
