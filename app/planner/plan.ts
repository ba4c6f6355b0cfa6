import { bearingRad, type MapPoint, type Pose } from '../geometry/frames.ts';
import type { Fan, Handover } from './fan.ts';
import type { AdmissionLevel, RiskClass } from './risk.ts';
import type { RoadmapMove } from './roadmap.ts';

export const CANDIDATE_SOURCES = ['goal', 'goal-ray', 'goal-fan', 'body', 'world'] as const;
export type CandidateSource = (typeof CANDIDATE_SOURCES)[number];

/** What became of a candidate: chosen, or the first rule that removed it, in the order that they apply. */
export const CANDIDATE_VERDICTS = [
  'off-map',
  /** It shares a cell with an earlier candidate, or with the robot. */
  'merged',
  /** The footprint would touch closed ground, on the leg or while turning. */
  'closed-ground',
  /** No admission level connects it to the goal. */
  'no-route',
  /** It leaves no less to go than the previous local goal did. */
  'no-progress',
  /** Its failure probability is past the prohibited threshold. */
  'prohibited',
  /** Its leg is riskier than the mission's highest admission level. */
  'not-admitted',
  /** Its leg is high risk, and another's is not. */
  'riskier-leg',
  /** It needs the high level afterwards, and another does not. */
  'riskier-route',
  /** The mission's goal was in reach and took priority. */
  'goal-priority',
  /** Another crosses fewer high-risk metres. */
  'more-high-risk',
  'costlier',
  'chosen',
] as const;
export type CandidateVerdict = (typeof CANDIDATE_VERDICTS)[number];

/** The straight leg from the robot to a candidate, as the pack predicts it. */
export interface LegFigures {
  failure: number;
  contact: number;
  riskClass: RiskClass;
  timeS: number;
  energyJ: number;
  /** The leg's weighted cost, at the field's λ and base. */
  costS: number;
  highRiskM: number;
}

/** What is left after a candidate, at one admission level. */
export interface Remaining {
  /** Weighted cost; Infinity where the level does not connect. */
  costS: number;
  highRiskM: number;
}

/**
 * What remains will be walked as legs, which take a little longer than a field's edges. Unless it counts this many times
 * over, the shortest leg wins wherever the field is straight, and a route becomes hundreds of them.
 */
export const LEG_OVERHEAD = 1.05;

export interface CandidateScore {
  admission: AdmissionLevel;
  /** The surcharge that was added, already scaled by 1 + λ. */
  surchargeS: number;
  /** Leg, remainder with its overhead, and surcharge together: the paper's Q. */
  costS: number;
  highRiskM: number;
}

export interface Candidate extends MapPoint {
  source: CandidateSource;
  verdict: CandidateVerdict;
  /** Absent when it was removed before the pack was asked. */
  leg?: LegFigures;
  remaining?: Record<AdmissionLevel, Remaining>;
  /** Present when it passed both filtering stages. */
  score?: CandidateScore;
}

/** The rules whose legs the reference tracker walks to their end. Only these can teach a pack's leg model. */
export const TRACKED_RULES = [
  'lowest-cost',
  'fewest-high-risk',
  'goal-priority',
  /** No candidate was eligible, so the robot follows the field itself for one leg. */
  'recovery',
] as const;

/** Why a decision fell as it did. */
export const DECISION_RULES = [
  ...TRACKED_RULES,
  /** The robot has no room to turn, so it first moves away from closed ground without turning. */
  'step-out',
  /** These two are of `rays`: the ray with the lowest score, and a turn towards the way on. */
  'best-ray',
  'turn-in-place',
  /** Of `roadmap`: the next move of its optimised path. */
  'optimised-move',
  /** On a large map: a straight leg over plain ground, which a robot decides anew when it is there. */
  'overview',
] as const;
export type DecisionRule = (typeof DECISION_RULES)[number];

/**
 * What every navigator says of the way just ahead: a leg to a target, and its figures. Totals, the approval of
 * high-risk ground, logs and the inspector all work from these.
 */
export interface Decision {
  goalIndex: number;
  from: Pose;
  target: MapPoint;
  /** The heading at the target, where it is not the leg's bearing. */
  targetYawRad?: number;
  rule: DecisionRule;
  /** The admission level of the route that follows the leg. */
  admission: AdmissionLevel;
  leg: LegFigures;
}

/** Where a decision leaves a robot that carries it out exactly. */
export function poseAfterDecision({ from, target, targetYawRad }: Decision): Pose {
  return { xM: target.xM, yM: target.yM, yawRad: targetYawRad ?? bearingRad(from, target) };
}

/** A decision with what its navigator weighed. Each navigator fills its own fields. */
export interface ExplainedDecision extends Decision {
  /** The remainder that the previous commitment left, which a candidate must beat. Absent at first. */
  previous?: Remaining;
  /** Every slot of `tiered`, in the fixed order that breaks ties. Other navigators leave it empty. */
  candidates: Candidate[];
  /** Of `rays`. */
  fan?: Fan;
  /** On a leg that `rays` left to `tiered`. */
  handover?: Handover;
  /** Of `roadmap`. */
  roadmap?: RoadmapMove;
}

/** A point of the route. Distance, time and energy count from the start. */
export interface RoutePoint extends MapPoint {
  /** Above the terrain's datum. */
  zM: number;
  distanceM: number;
  timeS: number;
  energyJ: number;
  /** The class of the leg that leads here. */
  riskClass: RiskClass;
  unresolved: boolean;
  /** The decision whose leg leads here. */
  decisionIndex: number;
}

/** Lengths are measured along the ground, and times are true seconds. */
export interface RouteTotals {
  lengthM: number;
  timeS: number;
  energyJ: number;
}

export interface Plan extends RouteTotals {
  /** About one point for each cell crossed. */
  route: RoutePoint[];
  decisions: Decision[];
  /** For each goal, and then for a return to the start: the route's point at which any turn and wait there are over. */
  departures: number[];
  /** The riskiest class among the legs. */
  admission: AdmissionLevel;
  arrivalProbability: number;
  highRiskM: number;
  unresolvedM: number;
  /** Where a short battery raised it above the mission's own. */
  raisedLambda?: number;
  /** Time spent in each stage; a cached stage counts as 0. */
  timingsMs: Record<string, number>;
}

export interface FrontierPoint extends RouteTotals {
  /** A λ at which this path is the cheapest. */
  lambda: number;
}

export interface Frontier {
  admission: AdmissionLevel;
  base: 'time' | 'length';
  /** By rising λ. */
  points: FrontierPoint[];
}
