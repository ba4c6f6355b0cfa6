import { HEADING_COUNT } from '#app/geometry/angles.ts';
import type { Zone } from '#app/mission/mission.ts';
import type { Relief } from '../dem/Relief.ts';
import { neighbourOffsets } from '../fields/edgeCosts.ts';
import { HALF_TURN } from '../fields/reversed.ts';
import type { Network } from '../fields/tieredFields.ts';
import { closedCode } from '../ground/closedMask.ts';
import { ALL_HEADINGS } from '../ground/legalMoves.ts';
import { painter, paintOutline, sidesOf } from '../ground/polygons.ts';
import type { Scene } from '../planning/scene.ts';

/** A cell is smooth if it hides no bend above this, which for a coarser source is a share of its cell. */
const SMOOTH_BEND = { leastM: 0.03, shareOfCell: 0.2 };
/** An edge that probably does not exist costs this many times over, so a short way round is taken unexamined. */
const DOUBT_COST = 3;
const ZONE = closedCode('zone');

/** 1 for each cell of the overview that may not be what it seems: it hides a rock or a wall, or a zone ends in it. */
export function doubtfulCells(
  { ground }: Scene,
  { overview, hiddenBendsM }: Relief,
  zones: Zone[],
): Uint8Array {
  const mostBendM = Math.max(SMOOTH_BEND.leastM, SMOOTH_BEND.shareOfCell * overview.sourceCellM);
  const doubts = new Uint8Array(ground.closed.length);
  hiddenBendsM?.forEach((bendM, cell) => {
    if (bendM > mostBendM && ground.closed[cell] !== ZONE) doubts[cell] = 1;
  });
  for (const { polygon } of zones)
    paintOutline(sidesOf(polygon, overview.frame, overview), overview.height, painter(overview, doubts, 1));
  return doubts;
}

/** The network with every edge that the doubtful cells might have, so that no narrow pass is missing from it. */
export function hopefulNetwork({ terrain, ground, network }: Scene, doubts: Uint8Array): Network {
  const { width, height, heightsM } = terrain;
  const offsets = neighbourOffsets(width);
  const { low, contact, high } = network.admission;
  const admission = { low: low.slice(), contact: contact.slice(), high: high.slice() };
  const [timeS, lengthM, energyJ] = (['timeS', 'lengthM', 'energyJ'] as const).map((name) =>
    network.costs[name].slice(),
  );
  const mayBeOpen = (cell: number): boolean =>
    (doubts[cell] === 1 || ground.closed[cell] === 0) &&
    !Number.isNaN(heightsM[cell]) &&
    cell > width &&
    cell < width * (height - 1) &&
    (cell + 1) % width > 1;
  const admit = (cell: number, heading: number): void => {
    const bit = 1 << heading;
    const edge = cell * HEADING_COUNT + heading;
    if ((admission.contact[cell] & bit) === 0) {
      timeS[edge] *= DOUBT_COST;
      lengthM[edge] *= DOUBT_COST;
      energyJ[edge] *= DOUBT_COST;
    }
    admission.low[cell] |= bit;
    admission.contact[cell] |= bit;
    admission.high[cell] |= bit;
  };
  for (let cell = 0; cell < doubts.length; cell++) {
    if (doubts[cell] === 0 || !mayBeOpen(cell)) continue;
    for (let heading = 0; heading < HEADING_COUNT; heading++) {
      if (!mayBeOpen(cell + offsets[heading])) continue;
      admit(cell, heading);
      admit(cell + offsets[heading], heading ^ HALF_TURN);
    }
  }
  const turnable = new Uint8Array(doubts.length).fill(ALL_HEADINGS);
  return { costs: { ...network.costs, timeS, lengthM, energyJ }, admission, turnable };
}
