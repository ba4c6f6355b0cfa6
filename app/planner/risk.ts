/** Nested sets of edges: each level admits its own risk class and those before it. */
export const ADMISSION_LEVELS = ['low', 'contact', 'high'] as const;
export type AdmissionLevel = (typeof ADMISSION_LEVELS)[number];

export const RISK_CLASSES = [...ADMISSION_LEVELS, 'prohibited'] as const;
export type RiskClass = (typeof RISK_CLASSES)[number];

/** Why a cell is closed at every admission level. A closed mask holds the index here plus one; 0 is open. */
export const CLOSED_CAUSES = ['step', 'slope', 'zone', 'unknown'] as const;
export type ClosedCause = (typeof CLOSED_CAUSES)[number];

/** What the risk layer's codes stand for. "no-room" is open ground where the footprint would touch closed ground. */
export const GROUND_CLASSES = [...RISK_CLASSES, 'no-room', ...CLOSED_CAUSES] as const;
export type GroundClass = (typeof GROUND_CLASSES)[number];

export interface RiskThresholds {
  /** A failure probability above this is high risk. */
  highFailure: number;
  /** A failure probability above this is prohibited. */
  prohibitedFailure: number;
  /** A probability of non-foot contact above this is contact risk. */
  contact: number;
}

/** Table 2 of the tiered-risk paper, as an index into `RISK_CLASSES`. A NaN is prohibited. */
export function riskRank(failure: number, contact: number, thresholds: RiskThresholds): number {
  if (!(failure <= thresholds.prohibitedFailure)) return 3;
  if (failure > thresholds.highFailure) return 2;
  return contact <= thresholds.contact ? 0 : 1;
}

/** Whether an admission level takes in a risk class. */
export function isAdmitted(riskClass: RiskClass, level: AdmissionLevel): boolean {
  return RISK_CLASSES.indexOf(riskClass) <= RISK_CLASSES.indexOf(level);
}
