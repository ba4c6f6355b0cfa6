import { distanceM, type MapPoint } from '#app/geometry/frames.ts';
import { ARRIVAL_RADIUS_M, LOCAL_GOAL_LIMIT_S } from '#app/robot/referenceTracker.ts';
import type { RobotState } from '#app/robot/robot.ts';

/** The executive would have backed off by then, so pushing on to the time limit would only spend the computer's time. */
const STUCK_S = 4;
const PROGRESS_M = 0.1;

/** Judges one commitment to a local goal. */
export class LegWatch {
  private nearestM: number;
  private nearestAtS: number;

  constructor(
    readonly entry: RobotState,
    readonly target: MapPoint,
  ) {
    this.nearestM = distanceM(entry.pose, target);
    this.nearestAtS = entry.timeS;
  }

  /** Nothing, while the leg goes on. */
  judge({ pose, timeS, fault }: RobotState): 'arrived' | 'failed' | undefined {
    const awayM = distanceM(pose, this.target);
    if (fault) return 'failed';
    if (awayM <= ARRIVAL_RADIUS_M) return 'arrived';
    if (awayM < this.nearestM - PROGRESS_M) [this.nearestM, this.nearestAtS] = [awayM, timeS];
    const isOver = timeS - this.entry.timeS >= LOCAL_GOAL_LIMIT_S || timeS - this.nearestAtS >= STUCK_S;
    return isOver ? 'failed' : undefined;
  }
}
