import type { MapPoint, Pose } from '../geometry/frames.ts';
import type { Stop } from '../link/telemetry.ts';
import type { RunSummary } from '../mission/run.ts';
import type { NoReturn } from '../planner/endurance.ts';
import type { RouteTotals } from '../planner/plan.ts';
import type { GridShape } from '../terrain/heightGrid.ts';
import type { Check } from './preflight.ts';

export type DrivePhase =
  /** No run has begun. */
  | 'preflight'
  | 'driving'
  /** Standing, still armed, while the route is worked out anew. It goes on if the checks pass, and else pauses. */
  | 'replanning'
  /** Stopped. Only the operator resumes. */
  | 'paused'
  /** Arrived, or ended by the operator. `prepareDrive` leads back to "preflight". */
  | 'ended';

/** Where the robot is on the map, and how well that is known. */
export interface Placement {
  pose: Pose;
  /** The pose of the robot's odometry frame on the map: the map-to-odometry transform. */
  odometryOrigin: Pose;
  /** Both are two standard deviations; the first along the direction that is least sure. */
  uncertaintyM: number;
  headingUncertaintyRad: number;
  /** From the body to the nearest closed ground, counted up to 5 m. The robot pauses when it is less sure than this. */
  clearanceM: number;
  /**
   * What the robot's height map says. "matched": it corrects the drift. "featureless": the ground has no shape to
   * match. "mismatched": it is not what the DEM shows here. "blind": no height map arrives.
   */
  match: 'matched' | 'featureless' | 'mismatched' | 'blind';
}

export interface Progress {
  /** The goal that the robot is bound for, as an index into the mission's. */
  goalIndex: number;
  /** It is bound for where the run began instead. */
  isReturning: boolean;
  /** It stands at its goal, and walks on by itself when the wait is over. */
  isWaiting: boolean;
  /** What is left to the last goal. `timeS` is the ETA. */
  remaining: RouteTotals;
  /** So far, leaving out pauses; and what the plan gave for the same part of the way. */
  actual: RouteTotals;
  predicted: RouteTotals;
}

export interface BatteryMargin {
  availableJ: number;
  /** Otherwise the robot does not tell its charge, and that is counted down from the mission's. */
  isMeasured: boolean;
  reserveJ: number;
  /** Measured over predicted energy so far. The next three follow it. */
  drainRatio: number;
  /** For the rest of the route and any way home from its end, without the reserve. */
  neededJ: number;
  /** To get home from here. Null on a one-way mission, on the way back, and where no way leads back. */
  homeJ: number | null;
  noReturn: (MapPoint & Pick<NoReturn, 'cause'> & { aheadM: number }) | null;
}

export interface DriveStatus {
  phase: DrivePhase;
  /** The pre-flight list, kept up to date in every phase. A start or a resume needs none to have failed. */
  checks: Check[];
  /** Null until the robot is placed, and again once its odometry has jumped. */
  placement: Placement | null;
  /** The first of two known points has been marked. */
  hasFirstPoint: boolean;
  /** Both are null while there is no route. */
  progress: Progress | null;
  battery: BatteryMargin | null;
  /** Why it is paused. */
  stop: Stop | null;
  /** Once it has an outcome. A run that the operator abandons has none. */
  summary: RunSummary | null;
  /** Where the run is being written, or was. */
  logPath: string | null;
}

/** What the robot's height map has added to the DEM, as cells of the terrain. */
export interface Sighting {
  /** What its cells count on: the whole map, or the robot's window of a large one. */
  grid: GridShape;
  /** Seen for the first time, and so no longer unresolved. */
  newlySeen: Uint32Array;
  /** All that the DEM shows as open, and the robot sees to be closed. It replaces the list before. */
  obstacles: Uint32Array;
}
