import { bearingRad, distanceM, pointAlong, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { clamp } from '#app/geometry/scalars.ts';
import type { Motion } from '#app/robot/motion.ts';
import { trackTarget } from '#app/robot/referenceTracker.ts';
import type { Velocity } from '#app/robot/robot.ts';
import type { ClosedMask } from '../../ground/closedMask.ts';
import { isClear, standSweep } from '../../ground/footprint.ts';
import { foreseeTrack, holdLine, placeOnLine, type Line } from '../tracking.ts';

const LOOKAHEAD_M = 0.8;
const LEG_END_M = 0.06;
const SIDESTEP_MPS = 0.3;

/** Chases a point a little ahead on a path. Where that curve would come near closed ground, it keeps to the legs. */
export class PathFollower {
  private readonly legs: Line[];
  private sidestep: Line | undefined;

  /** A robot that is not at the path's first point steps there without turning. */
  constructor(
    pose: Pose,
    path: readonly MapPoint[],
    private readonly ground: ClosedMask,
    private readonly speedMps: number,
  ) {
    this.legs = path.slice(1).map((to, leg) => ({ from: path[leg], to, yawRad: bearingRad(path[leg], to) }));
    this.sidestep = { from: pose, to: path[0], yawRad: pose.yawRad };
  }

  steer(motion: Motion): Velocity {
    const { legs, ground, speedMps } = this;
    const { pose } = motion;
    if (this.sidestep && remainingM(this.sidestep, pose) > LEG_END_M)
      return holdLine(pose, this.sidestep, Math.min(SIDESTEP_MPS, speedMps));
    this.sidestep = undefined;

    while (legs.length > 1 && isLeftBehind(legs[0], legs[1], pose)) legs.shift();
    const target = this.pointAhead(pose);
    const mayCurve = foreseeTrack(motion, target, speedMps).every((next) =>
      isClear(ground, standSweep(next)),
    );
    return mayCurve ? trackTarget(pose, target, speedMps) : holdLine(pose, legs[0], speedMps);
  }

  private pointAhead(pose: Pose): MapPoint {
    let alongM = Math.max(0, placeOnLine(this.legs[0], pose).alongM) + LOOKAHEAD_M;
    for (const { from, to, yawRad } of this.legs) {
      if (alongM <= distanceM(from, to)) return pointAlong(from, yawRad, alongM);
      alongM -= distanceM(from, to);
    }
    return this.legs[this.legs.length - 1].to;
  }
}

function remainingM(line: Line, point: MapPoint): number {
  return distanceM(line.from, line.to) - placeOnLine(line, point).alongM;
}

function offLegM(leg: Line, point: MapPoint): number {
  const alongM = clamp(placeOnLine(leg, point).alongM, 0, distanceM(leg.from, leg.to));
  return distanceM(point, pointAlong(leg.from, leg.yawRad, alongM));
}

/** Walked to its end, or its corner has been cut. */
function isLeftBehind(leg: Line, next: Line, pose: Pose): boolean {
  return remainingM(leg, pose) <= LEG_END_M || offLegM(next, pose) < offLegM(leg, pose);
}
