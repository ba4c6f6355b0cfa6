import type { DemPoint, MapPoint } from './geometry/frames.ts';
import type { Tuning } from './mission/mission.ts';

export type RefusalReason =
  | 'invalid-input'
  | 'file-unreadable'
  | 'file-unwritable'
  | 'not-a-dem'
  | 'truncated-file'
  | 'unsupported-dem'
  | 'map-too-large'
  | 'invalid-mission'
  | 'invalid-surfaces'
  | 'invalid-places'
  | 'zone-kind-needed'
  | 'not-on-earth'
  | 'invalid-log'
  | 'invalid-pack'
  | 'newer-version'
  | 'invalid-controller'
  | 'off-map'
  | 'unknown-ground'
  | 'in-obstacle'
  | 'in-zone'
  | 'no-route'
  | 'no-eligible-candidate'
  | 'no-robot'
  | 'robot-not-ready'
  | 'missing-library'
  | 'internal-error';

/** A figure of a terrain source that its file may leave open. */
export type DemOption = 'cellSizeM' | 'zScale';

export interface RefusalDetails {
  /** The figures that the user must give before a DEM can be read. */
  needs?: DemOption[];
  /** What was opened as a DEM is a picture, and may be an orthophoto. */
  isPicture?: boolean;
  /** A surface file's own codes or names, which each need a class. None: the file as a whole needs one. */
  surfaceLabels?: string[];
  /** The waypoint at fault: the start, or a goal by its index. */
  waypoint?: 'start' | number;
  /** The nearest place where that waypoint would be accepted. */
  nearestValid?: DemPoint;
  /** The ground that blocks the way with the least of it. */
  blockedAt?: MapPoint[];
  /** The change of tuning that would open a route, where one would. */
  opensWith?: Partial<Tuning>;
}

/** Why something cannot be done. The message names the cause and what would help. */
export interface Refusal extends RefusalDetails {
  status: 'refused';
  reason: RefusalReason;
  message: string;
}

export class RefusalError extends Error {
  readonly refusal: Refusal;

  constructor(reason: RefusalReason, message: string, details: RefusalDetails = {}) {
    super(message);
    this.refusal = { status: 'refused', reason, message, ...details };
  }
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whatever was thrown, as plain data that can cross to another process or be printed. */
export function toRefusal(error: unknown): Refusal {
  if (error instanceof RefusalError) return error.refusal;
  return { status: 'refused', reason: 'internal-error', message: `Footfall failed: ${errorMessage(error)}` };
}
