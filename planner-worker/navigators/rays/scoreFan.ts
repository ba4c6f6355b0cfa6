import { totalS, type Ray } from '#app/planner/fan.ts';
import type { RouteTotals } from '#app/planner/plan.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { NOMINAL_MOTION, type Motion } from '#app/robot/motion.ts';
import type { Velocity } from '#app/robot/robot.ts';
import { price } from '../../fields/pricing.ts';
import type { TieredFields } from '../../fields/tieredFields.ts';
import { cruisePowerW, surfaceEnergyAt, type EnergyModel } from '../../packs/energy.ts';
import { stateOf } from '../../planning/legs.ts';
import type { Scene } from '../../planning/scene.ts';
import type { Errand } from '../navigator.ts';
import { costToGo, type Bearings } from './costToGo.ts';
import { RayCaster, type Cast } from './RayCaster.ts';

/** A command at the cruise speed. At another mission speed both parts scale, and the ray keeps its shape. */
export interface RayCommand {
  speedShare: number;
  yawRateRadps: number;
}

export const MOST_YAW_RATE_RADPS = 1.2;
/** Closer together near straight ahead, since each is held for the whole horizon. */
const YAW_RATES_RADPS = [0, 0.15, -0.15, 0.5, -0.5, MOST_YAW_RATE_RADPS, -MOST_YAW_RATE_RADPS];
/** Ties go to the earlier: the faster, then the straighter. */
const COMMANDS: RayCommand[] = [1, 0.75, 0.5].flatMap((speedShare) =>
  YAW_RATES_RADPS.map((yawRateRadps) => ({ speedShare, yawRateRadps })),
);

/** ℓ_min and r_safe of the energy paper, 4.5. */
const LEAST_USABLE_M = 0.5;
const SAFE_RANGE_M = 1;
/** w_c and w_s, and our charge for each second lost to a slow command. They are the same at every λ. */
const WEIGHTS = { closenessSPerM: 2, changeS: 0.05, slowness: 0.5 };

/** What a ray's usable part costs, in the field's units. */
export type RayPricer = (scene: Scene, totals: RouteTotals) => number;

export interface ScoredRay {
  ray: Ray;
  cast: Cast;
  command: RayCommand;
  /** The command as the robot is to get it. */
  sent: Velocity;
}

/** Equation 10. */
function weightedRangeM({ freeM, totals }: Cast, model: EnergyModel, lambda: number): number {
  if (totals.lengthM === 0) return freeM;
  const overNominal = totals.energyJ / totals.lengthM / (cruisePowerW(model) / CRUISE_SPEED_MPS);
  return (freeM * (1 + lambda)) / (1 + lambda * overNominal);
}

function penaltyS({ freeM, totals }: Cast, command: RayCommand, previous = command): number {
  const closenessM = Math.max(0, SAFE_RANGE_M - freeM) ** 2 / SAFE_RANGE_M;
  const change =
    (CRUISE_SPEED_MPS * (command.speedShare - previous.speedShare)) ** 2 +
    (command.yawRateRadps - previous.yawRateRadps) ** 2;
  // Where length is the base and λ is 0, nothing else tells a slow ray from a fast one.
  const lostS = totals.timeS * (1 - command.speedShare);
  return WEIGHTS.closenessSPerM * closenessM + WEIGHTS.changeS * change + WEIGHTS.slowness * lostS;
}

/** The speed is limited to what the ground allows, and the yaw rate with it, so that the ray keeps its curvature. */
function velocitiesOf(
  errand: Errand,
  edge: number,
  command: RayCommand,
): Record<'sent' | 'settled', Velocity> {
  const { scene, speedMps, motion = NOMINAL_MOTION } = errand;
  const { topSpeedMps } = surfaceEnergyAt(scene.pack.energy, scene.surfaces, edge >> 3);
  const allowedMps = Math.min(speedMps, scene.speedLimits?.limitsMps[edge >> 3] ?? Infinity);
  const sentMps = Math.min(command.speedShare * allowedMps, topSpeedMps);
  const nominalMps = command.speedShare * CRUISE_SPEED_MPS;
  const forwardMps = Math.min(motion.speedGain * sentMps, nominalMps / scene.survey.priors.pace[edge]);
  const yawRateRadps = (command.yawRateRadps * forwardMps) / nominalMps;
  return {
    sent: { forwardMps: sentMps, leftMps: 0, yawRateRadps },
    settled: { forwardMps, leftMps: 0, yawRateRadps: motion.yawGain * yawRateRadps },
  };
}

/** Equations 9 to 13: casts every ray, and marks the cheapest of those that lead on as chosen. */
export function scoreFan(
  errand: Errand,
  fields: TieredFields,
  { level, remaining: here }: Bearings,
  start: Motion,
  previous?: RayCommand,
): ScoredRay[] {
  const { scene, goal, seen, motion = NOMINAL_MOTION, priceRay } = errand;
  const solved = fields[level];
  // High-risk ground is crossed on the legs of `tiered`, which the operator can see and approve beforehand.
  const around = {
    scene,
    goal,
    seen,
    lagS: motion.lagS,
    level: level === 'high' ? 'contact' : level,
  } as const;
  const caster = new RayCaster(around, start);
  const edge = stateOf(scene.terrain, start.pose);

  let best: Ray | undefined;
  const fan = COMMANDS.map((command): ScoredRay => {
    const { sent, settled } = velocitiesOf(errand, edge, command);
    const cast = caster.cast(settled, command.speedShare);
    const ray: Ray = {
      velocity: settled,
      freeM: cast.freeM,
      stop: cast.stop,
      usableM: cast.usableM,
      timeS: cast.totals.timeS,
      energyJ: cast.totals.energyJ,
      weightedRangeM: weightedRangeM(cast, scene.pack.energy, scene.tuning.lambda),
      verdict: 'too-short',
    };
    const scored = { ray, cast, command, sent };
    if (cast.usableM < LEAST_USABLE_M && !cast.reachesGoal) return scored;

    const onward = costToGo(scene, solved, cast.end);
    ray.verdict = 'no-route';
    if (onward.costS === Infinity || onward.highRiskM > here.highRiskM) return scored;

    ray.score = {
      effortS: priceRay?.(scene, cast.totals) ?? price(solved.graph.pricing, cast.totals),
      onwardS: onward.costS,
      penaltyS: penaltyS(cast, command, previous),
    };
    ray.verdict = onward.costS < here.costS ? 'costlier' : 'no-progress';
    if (ray.verdict === 'costlier' && (!best?.score || totalS(ray.score) < totalS(best.score))) best = ray;
    return scored;
  });
  if (best) best.verdict = 'chosen';
  return fan;
}
