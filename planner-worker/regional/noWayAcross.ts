import type { MapPoint } from '#app/geometry/frames.ts';
import { RefusalError } from '#app/refusal.ts';
import { cellCentre } from '#app/terrain/heightGrid.ts';
import { connectingLevel, type Network, type TieredFields } from '../fields/tieredFields.ts';
import { bestState } from '../fields/tracePath.ts';
import { refuseBlocked, riskierLevel, stretch, thinnestBarrier } from '../planning/explainNoRoute.ts';
import { describePoint } from '../planning/waypoints.ts';
import type { Quest } from './Scout.ts';

/** Where a search across a region stood when it ended. */
interface Impasse {
  /** The overview's, less what closer looks have taken from it. */
  network: Network;
  fields: TieredFields;
  from: MapPoint;
  entry: number;
  goalCell: number;
}

export function noWayAcross(quest: Quest, { network, fields, from, entry, goalCell }: Impasse): RefusalError {
  const { goalIndex } = quest;
  const scene = { ...quest.scene, network };
  const destination = { goalIndex, goal: cellCentre(scene.terrain, goalCell), fields };
  const state = bestState(fields.high, entry);
  const edges = connectingLevel(fields, state, 'high')
    ? []
    : thinnestBarrier(scene, destination, state, network.admission.high);
  if (edges.length > 0) {
    const { blockedAt, where } = stretch(scene, edges);
    const text = `closed or prohibited ground blocks every way. It is thinnest ${where}. Move the goal or change the zones.`;
    return refuseBlocked(goalIndex, { text, blockedAt });
  }
  const riskier = connectingLevel(fields, state, scene.tuning.maxAdmission)
    ? undefined
    : riskierLevel(scene, destination, state);
  if (riskier) return refuseBlocked(goalIndex, riskier);
  return new RefusalError(
    'no-eligible-candidate',
    `On the way to goal ${goalIndex + 1}, no way on was found from ${describePoint(scene.terrain, from)}, though the overview shows one. Add a goal where you know of a way through, or crop the DEM to a hectare around this place.`,
    { waypoint: goalIndex, blockedAt: [{ xM: from.xM, yM: from.yM }] },
  );
}
