import { wrapRad } from '#app/geometry/angles.ts';
import { bearingRad, distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { ARRIVAL_RADIUS_M, LOCAL_GOAL_LIMIT_S } from '#app/robot/referenceTracker.ts';
import { datumAt, PATCH_CHANNELS, samplePatch, type PatchShape } from './patches.ts';
import type { TerrainLayers } from './terrainLayers.ts';

/** The band also says which of its rows the leg reaches, and how far along the leg each is. */
export const BAND_CHANNEL = { reached: PATCH_CHANNELS, progress: PATCH_CHANNELS + 1 } as const;
export const BAND_CHANNELS = PATCH_CHANNELS + 2;
/** The leg's length, the cosine and sine of its turn, and the logit of the time that it would take on the flat. */
export const CONDITION_SIZE = 4;

const FLAT_TURN_S_PER_RAD = 0.35;

/** The three candidate-aligned patches: around the robot, along the leg, and around its end. */
export interface LegGeometry {
  start: PatchShape;
  band: PatchShape;
  target: PatchShape;
}

/** The paper's extents, less the outermost 0.2 to 0.4 m, sampled half as finely. */
export const LEG_GEOMETRY: LegGeometry = {
  start: { rows: 7, columns: 7, spacingM: 0.2 },
  band: { rows: 37, columns: 7, spacingM: 0.2 },
  target: { rows: 5, columns: 7, spacingM: 0.2 },
};

export interface LegQuery {
  layers: TerrainLayers;
  from: Pose;
  target: MapPoint;
  isMirrored?: boolean;
}

export type LegFeatures = Record<keyof LegGeometry | 'condition', Float32Array>;

function centredM({ rows, spacingM }: PatchShape): number {
  return (-spacingM * (rows - 1)) / 2;
}

function conditionOf(lengthM: number, turnRad: number, reachM: number): number[] {
  const flatS = (lengthM - ARRIVAL_RADIUS_M) / CRUISE_SPEED_MPS + FLAT_TURN_S_PER_RAD * Math.abs(turnRad);
  const share = clamp(flatS / LOCAL_GOAL_LIMIT_S, 0.01, 0.99);
  return [lengthM / reachM, Math.cos(turnRad), Math.sin(turnRad), Math.log(share / (1 - share))];
}

/** The local execution model's inputs, for training and for planning alike. */
export function legFeatures(queries: readonly LegQuery[], geometry = LEG_GEOMETRY): LegFeatures {
  const { start, band, target } = geometry;
  const bandPlane = band.rows * band.columns;
  const sizes = {
    start: PATCH_CHANNELS * start.rows * start.columns,
    band: BAND_CHANNELS * bandPlane,
    target: PATCH_CHANNELS * target.rows * target.columns,
  };
  const features = {
    start: new Float32Array(queries.length * sizes.start),
    band: new Float32Array(queries.length * sizes.band),
    target: new Float32Array(queries.length * sizes.target),
    condition: new Float32Array(queries.length * CONDITION_SIZE),
  };

  queries.forEach(({ layers, from, target: to, isMirrored }, index) => {
    const lengthM = distanceM(from, to);
    const yawRad = bearingRad(from, to);
    const view = { origin: from, yawRad, datumM: datumAt(layers, from), isMirrored, firstM: 0 };
    samplePatch(layers, start, { ...view, firstM: centredM(start) }, features.start, index * sizes.start);
    samplePatch(
      layers,
      target,
      { ...view, firstM: lengthM + centredM(target) },
      features.target,
      index * sizes.target,
    );

    const at = index * sizes.band;
    const reached = Math.min(band.rows, 1 + Math.round(lengthM / band.spacingM));
    samplePatch(layers, band, view, features.band, at, reached);
    for (let sample = 0; sample < reached * band.columns; sample++) {
      features.band[at + BAND_CHANNEL.reached * bandPlane + sample] = 1;
      features.band[at + BAND_CHANNEL.progress * bandPlane + sample] =
        Math.floor(sample / band.columns) / reached;
    }

    const turnRad = wrapRad(yawRad - from.yawRad) * (isMirrored ? -1 : 1);
    features.condition.set(
      conditionOf(lengthM, turnRad, (band.rows - 1) * band.spacingM),
      index * CONDITION_SIZE,
    );
  });
  return features;
}
