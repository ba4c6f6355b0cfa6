import { HEADING_COUNT } from '#app/geometry/angles.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { ARRIVAL_RADIUS_M, LOCAL_GOAL_LIMIT_S } from '#app/robot/referenceTracker.ts';
import type { HeightGrid } from '#app/terrain/heightGrid.ts';
import { findLegalMoves } from '../../ground/legalMoves.ts';
import type { Surface } from '../../ground/surface.ts';
import type { LegPrediction, Priors, Survey } from '../pack.ts';
import { learnedMoves, type MoveModels } from './learnedMoves.ts';
import { legFeatures, type LegQuery } from './legFeatures.ts';
import {
  PRIOR_CHANNEL,
  PRIOR_CHANNELS,
  PRIOR_HALO,
  priorInputs,
  ROUTE_CHANNELS,
  ROUTE_HALO,
  routeInputs,
  STANDARD_SEGMENT_M,
} from './mapFeatures.ts';
import type { Model } from './model.ts';
import { rememberingLegs } from './rememberingLegs.ts';
import { residualTracker } from './residual.ts';
import { stopShort } from './stopShort.ts';
import { terrainLayers } from './terrainLayers.ts';
import { pickChannels, runTiled, type Raster } from './tiles.ts';

/** The model times a leg up to its handoff. A plan walks the rest too, which the robot does at speed. */
const PAST_HANDOFF_S = ARRIVAL_RADIUS_M / CRUISE_SPEED_MPS;
const TURN_GAIN_WITHOUT_ROUTES = 2;

export interface PackModels {
  legs: Model;
  priors: Model;
  /** Absent only while the routes that it learns from are being collected. */
  routeTime?: Model;
  residual?: Model;
  moves?: MoveModels;
}

/** The time is up to the handoff. */
export async function askLegModel(model: Model, queries: readonly LegQuery[]): Promise<LegPrediction[]> {
  if (queries.length === 0) return [];
  const { failure, contact, timeS } = await model(legFeatures(queries));
  return queries.map((_, index) => ({
    failure: failure[index],
    contact: contact[index],
    timeS: timeS[index],
  }));
}

export function runPriorModel(model: Model, terrain: Raster): Promise<Raster> {
  return runTiled(
    terrain,
    { halo: PRIOR_HALO },
    PRIOR_CHANNELS,
    async (image, size) => (await model({ image }, size)).priors,
  );
}

export function runRouteModel(model: Model, inputs: Raster): Promise<Raster> {
  return runTiled(
    inputs,
    { halo: ROUTE_HALO },
    ROUTE_CHANNELS,
    async (image, size) => (await model({ image }, size)).multipliers,
  );
}

async function timesOf(
  { routeTime }: PackModels,
  terrain: Raster,
  priors: Raster,
): Promise<Pick<Priors, 'pace' | 'turnGain'>> {
  if (routeTime) {
    const multipliers = await runRouteModel(routeTime, routeInputs(terrain, priors));
    return {
      pace: pickChannels(multipliers, 0, HEADING_COUNT),
      turnGain: pickChannels(multipliers, HEADING_COUNT, 1),
    };
  }
  const paceOf = (share: number): number =>
    ((share * LOCAL_GOAL_LIMIT_S + PAST_HANDOFF_S) * CRUISE_SPEED_MPS) / STANDARD_SEGMENT_M;
  return {
    pace: pickChannels(priors, PRIOR_CHANNEL.time, HEADING_COUNT).map(paceOf),
    turnGain: new Float32Array(priors.width * priors.height).fill(TURN_GAIN_WITHOUT_ROUTES),
  };
}

/** A map as a learned pack's networks see it. */
export async function learnedSurvey(models: PackModels, grid: HeightGrid, surface: Surface): Promise<Survey> {
  const { legs, residual } = models;
  const layers = terrainLayers(grid, surface);
  const terrain = priorInputs(layers);
  const priors = await runPriorModel(models.priors, terrain);
  const failure = pickChannels(priors, PRIOR_CHANNEL.failure, HEADING_COUNT);
  const contact = pickChannels(priors, PRIOR_CHANNEL.contact, HEADING_COUNT);
  stopShort(findLegalMoves(surface), [failure, contact]);
  return {
    priors: {
      failure,
      contact,
      ...(await timesOf(models, terrain, priors)),
    },
    predictLegs: rememberingLegs(async (from, targets) => {
      const predictions = await askLegModel(
        legs,
        targets.map((target) => ({ layers, from, target })),
      );
      return predictions.map((leg) => ({ ...leg, timeS: leg.timeS + PAST_HANDOFF_S }));
    }),
    predictMoves: models.moves && learnedMoves(models.moves, terrain, layers),
    createTracker: residual && (() => residualTracker(residual, layers)),
  };
}
