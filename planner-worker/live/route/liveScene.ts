import { HEADING_COUNT } from '#app/geometry/angles.ts';
import { clamp } from '#app/geometry/scalars.ts';
import type { Mission } from '#app/mission/mission.ts';
import { PLANNING_CELL_M } from '#app/terrain/heightGrid.ts';
import type { Surfaces } from '#app/terrain/surfaces.ts';
import { CELL_MARGIN_M } from '../../executive/guard.ts';
import { admitEdges } from '../../fields/admission.ts';
import { computeEdgeCosts } from '../../fields/edgeCosts.ts';
import { closedCode, type ClosedMask } from '../../ground/closedMask.ts';
import { PLANNING_MARGIN_M } from '../../ground/footprint.ts';
import { findLegalMoves } from '../../ground/legalMoves.ts';
import { speedLimitsOf } from '../../ground/speedLimits.ts';
import { stridesOf } from '../../ground/strides.ts';
import { measureSurface } from '../../ground/surface.ts';
import { closeZones } from '../../ground/zones.ts';
import { worseMoves } from '../../packs/moves.ts';
import type { Pack, Survey } from '../../packs/pack.ts';
import { ruleMoves } from '../../packs/ruleMoves.ts';
import type { Scene } from '../../planning/scene.ts';
import { slowedSurvey } from '../../surfaces/slowedSurvey.ts';
import { distancesM } from '../ground/distances.ts';
import type { SeenGround } from '../ground/SeenGround.ts';

/** From the robot's centre to closed ground: it takes twice as long at the first, and is not slowed at the second. */
const BERTH = { slowestM: 0.35, freeM: 0.8 };
/** An edge's risk is that of the whole footprint already, so high risk counts as closed ground this far beyond it. */
const FOOTPRINT_IN_RISK_M = 0.4;

export interface LiveScene extends Scene {
  /** For each cell, how many times longer the robot takes there to keep clear of what is near. */
  caution: Float32Array;
  /** By how much closed ground has been widened. */
  marginM: number;
}

/** How far closed ground must be widened, in whole cells, for the guard to pass a route at this uncertainty. */
export function marginFor(uncertaintyM: number): number {
  const cells = Math.round((CELL_MARGIN_M + uncertaintyM - PLANNING_MARGIN_M) / PLANNING_CELL_M);
  return Math.max(0, cells) * PLANNING_CELL_M;
}

function widen(mask: ClosedMask, awayM: Float32Array, marginM: number): ClosedMask {
  const code = closedCode('step');
  const reachM = marginM + mask.cellM / 10;
  return { ...mask, closed: mask.closed.map((own, cell) => own || (awayM[cell] <= reachM ? code : 0)) };
}

function cautionOf(mask: ClosedMask, closedM: Float32Array, isHigh: (edge: number) => boolean): Float32Array {
  const riskM = distancesM(mask, (cell) => {
    if (mask.closed[cell]) return false;
    for (let heading = 0; heading < HEADING_COUNT; heading++) {
      if (isHigh(cell * HEADING_COUNT + heading)) return true;
    }
    return false;
  });
  return closedM.map((awayM, cell) => {
    const roomM = Math.min(awayM, riskM[cell] + FOOTPRINT_IN_RISK_M);
    return 1 + clamp((BERTH.freeM - roomM) / (BERTH.freeM - BERTH.slowestM), 0, 1);
  });
}

/**
 * The scene of a real robot: on the ground as it has been seen, with room for not knowing quite where it is. A robot
 * that lags must slow down near what it may not touch, and that time draws its route away from there.
 */
export async function liveScene(
  seen: SeenGround,
  pack: Pack,
  { zones, tuning }: Pick<Mission, 'zones' | 'tuning'>,
  marginM: number,
  speedMps: number,
  surfaces?: Surfaces,
): Promise<LiveScene> {
  const terrain = seen.terrain();
  const surface = measureSurface(terrain, pack.card.hardLimits);
  // Whatever stops the guard must be known to the route, or the two would never agree.
  seen.mask.closed.forEach((code, cell) => (surface.closed[cell] ||= code));
  const speedLimits = speedLimitsOf(terrain, terrain.frame, zones);
  const firm = await pack.survey(terrain, surface);
  const surveyed = slowedSurvey(firm, pack.energy, { surfaces, speedLimits }, speedMps);
  const { failure } = surveyed.priors;
  const seenFailure = seen.failure.slice();
  for (let edge = 0; edge < failure.length; edge++)
    failure[edge] = Math.max(failure[edge], seenFailure[edge]);

  const mask = closeZones(surface, terrain.frame, zones);
  const { width, height, closed } = mask;
  const isRim = (cell: number): boolean =>
    cell < width || cell >= width * (height - 1) || (cell + 1) % width < 2;
  const closedM = distancesM(mask, (cell) => closed[cell] !== 0 || isRim(cell));
  const caution = cautionOf(
    mask,
    closedM.map((awayM) => awayM - marginM),
    (edge) => failure[edge] > tuning.highFailure,
  );
  const pace = surveyed.priors.pace.map((own, edge) => own * caution[edge >> 3]);

  const priors = { ...surveyed.priors, pace };
  const survey: Survey = {
    priors,
    predictMoves:
      surveyed.predictMoves &&
      worseMoves(surveyed.predictMoves, ruleMoves(terrain, priors, pack.energy, surfaces)),
    predictLegs: async (from, targets) =>
      (await surveyed.predictLegs(from, targets)).map((leg, index) => {
        const { edges } = stridesOf(terrain, from, targets[index]);
        return {
          failure: Math.max(leg.failure, ...edges.map((edge) => seenFailure[edge])),
          contact: leg.contact,
          timeS: (leg.timeS * edges.reduce((sum, edge) => sum + caution[edge >> 3], 0)) / edges.length,
        };
      }),
  };
  const ground = findLegalMoves(marginM > 0 ? widen(mask, closedM, marginM) : mask);
  const network = {
    costs: computeEdgeCosts(terrain, survey.priors, pack.energy, surfaces),
    admission: admitEdges(ground.movable, survey.priors, tuning),
    turnable: ground.turnable,
  };
  return { terrain, pack, surface, surfaces, speedLimits, survey, ground, network, tuning, caution, marginM };
}
