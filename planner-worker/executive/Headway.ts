import { wrapRad } from '#app/geometry/angles.ts';
import { distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { moveBy } from '#app/robot/motion.ts';
import type { RobotState, Velocity } from '#app/robot/robot.ts';
import type { ClosedMask } from '../ground/closedMask.ts';
import { bodyClearanceM } from '../ground/footprint.ts';

/** Moving or turning this much counts as headway. */
const HEADWAY_M = 0.2;
const HEADWAY_RAD = 0.6;
const PATIENCE_S = 2.5;
/** Held by the guard, the robot has nothing to gain by pushing on. */
const GUARDED_PATIENCE_S = 1.2;
const RECOVERIES_PER_PLACE = 4;
const PLACE_RADIUS_M = 1.5;

const BACK_OFF_MPS = 0.35;
const BACK_OFF_S = 1;
/** From straight ahead. Each try at one place begins with another, so that the next approach takes a new line. */
const BACK_OFF_ANGLES_RAD = [0.75, -0.75, 0.5, -0.5, 1].map((share) => share * Math.PI);
const AMPLE_CLEARANCE_M = 0.2;

export interface BackOff {
  velocity: Velocity;
  untilS: number;
}

/** Notices a robot that gets nowhere, and finds it a way to back off. */
export class Headway {
  private last: { pose: Pose; timeS: number } | undefined;
  private place: MapPoint | undefined;
  private recoveries = 0;

  /** `timeScale` stretches the patience, for a robot that is held below cruise speed. */
  constructor(private readonly timeScale: number) {}

  isStalled({ pose, timeS }: RobotState, isGuarded: boolean): boolean {
    const { last } = this;
    const hasMoved =
      !last ||
      distanceM(last.pose, pose) > HEADWAY_M ||
      Math.abs(wrapRad(pose.yawRad - last.pose.yawRad)) > HEADWAY_RAD;
    if (!hasMoved) return timeS - last.timeS > this.timeScale * (isGuarded ? GUARDED_PATIENCE_S : PATIENCE_S);
    this.last = { pose, timeS };
    return false;
  }

  /** Starts the patience anew, for a robot that had reason to stand. */
  forget(): void {
    this.last = undefined;
  }

  /** A short move backwards or sideways, to where there is most room. Nothing, once a place has had its tries. */
  backOff({ pose, timeS }: RobotState, ground: ClosedMask): BackOff | undefined {
    if (!this.place || distanceM(this.place, pose) > PLACE_RADIUS_M)
      [this.place, this.recoveries] = [pose, 0];
    if (this.recoveries === RECOVERIES_PER_PLACE) return undefined;
    const first = this.recoveries++;
    this.forget();

    const ways = BACK_OFF_ANGLES_RAD.map((_, index, all) => {
      const angleRad = all[(first + index) % all.length];
      const [forwardMps, leftMps] = [BACK_OFF_MPS * Math.cos(angleRad), BACK_OFF_MPS * Math.sin(angleRad)];
      const roomAfter = (seconds: number): number =>
        bodyClearanceM(ground, moveBy(pose, seconds * forwardMps, seconds * leftMps), AMPLE_CLEARANCE_M);
      return { forwardMps, leftMps, roomM: roomAfter(BACK_OFF_S / 3) + roomAfter(BACK_OFF_S) };
    });
    const { forwardMps, leftMps } = ways.reduce((best, way) => (way.roomM > best.roomM ? way : best));
    return { velocity: { forwardMps, leftMps, yawRateRadps: 0 }, untilS: timeS + BACK_OFF_S };
  }
}
