import { quaternionOf, toRad } from '#app/geometry/angles.ts';
import { clamp } from '#app/geometry/scalars.ts';
import { GO2_BODY, LEGS, type Leg } from '#app/robot/go2Body.ts';

type Vector = [x: number, y: number, z: number];

export interface Stance {
  zM: number;
  /** w, x, y, z. */
  quaternion: number[];
  jointsRad: number[];
}

const { hipForwardM, hipLeftM, thighOutM, linkM, footRadiusM, head } = GO2_BODY;
const MAX_TILT_RAD = toRad(40);
/** A leg's reach stays within the range of its knee. */
const REACH_M = { least: 0.12, most: 0.385 };
/** The trunk starts at least this far above the ground at these places along its spine. */
const CLEARANCE_M = 0.14;
const SPINE_M = [-hipForwardM, 0, hipForwardM, head.forwardM + head.radiusM];

function turn([x, y]: [number, number], angleRad: number): [number, number] {
  return [x * Math.cos(angleRad) - y * Math.sin(angleRad), x * Math.sin(angleRad) + y * Math.cos(angleRad)];
}

/** Where a leg's joint angles put its foot, in the trunk's frame. */
function footOf({ front, left }: Leg, [hipRad, thighRad, calfRad]: number[]): Vector {
  const forwardM = -linkM * (Math.sin(thighRad) + Math.sin(thighRad + calfRad));
  const downM = linkM * (Math.cos(thighRad) + Math.cos(thighRad + calfRad));
  const [leftM, upM] = turn([thighOutM * left, -downM], hipRad);
  return [hipForwardM * front + forwardM, hipLeftM * left + leftM, upM];
}

/** The inverse of `footOf`. A foot out of reach is pointed at. */
function jointsFor({ front, left }: Leg, [x, y, z]: Vector): number[] {
  const forwardM = x - hipForwardM * front;
  const leftM = y - hipLeftM * left;
  const downM = Math.sqrt(Math.max(leftM ** 2 + z ** 2 - thighOutM ** 2, REACH_M.least ** 2));
  const reachM = Math.min(Math.hypot(forwardM, downM), REACH_M.most);
  const foldRad = Math.acos(reachM / (2 * linkM));
  const hipRad = Math.atan2(leftM, -z) - Math.atan2(thighOutM * left, downM);
  return [hipRad, Math.atan2(-forwardM, downM) + foldRad, -2 * foldRad];
}

/**
 * A robot at rest on uneven ground: the trunk follows the slope, the feet stay under the weight, and each one
 * touches. `heightM` takes offsets east and north of the trunk; `restRad` is the pose on level ground.
 */
export function standOn(
  heightM: (eastM: number, northM: number) => number,
  yawRad: number,
  restRad: number[],
): Stance {
  const under = (forwardM: number, leftM: number): number => heightM(...turn([forwardM, leftM], yawRad));
  const restFeet = LEGS.map((leg, index) => footOf(leg, restRad.slice(3 * index, 3 * index + 3)));
  const groundM = restFeet.map(([x, y]) => under(x, y));
  const tiltRad = (axis: 0 | 1, side: 'front' | 'left'): number => {
    const riseM = LEGS.reduce((sum, leg, index) => sum + leg[side] * groundM[index], 0);
    const runM = LEGS.reduce((sum, leg, index) => sum + leg[side] * restFeet[index][axis], 0);
    return clamp(Math.atan2(riseM, runM), -MAX_TILT_RAD, MAX_TILT_RAD);
  };
  const pitchRad = -tiltRad(0, 'front');
  const rollRad = tiltRad(1, 'left');

  const standingM = restFeet.reduce((sum, [, , z], index) => sum + groundM[index] - z, 0) / LEGS.length;
  const zM = Math.max(
    standingM + footRadiusM,
    ...SPINE_M.map((x) => under(x * Math.cos(pitchRad), 0) + x * Math.sin(pitchRad) + CLEARANCE_M),
  );
  const footLiftM = footRadiusM / (Math.cos(pitchRad) * Math.cos(rollRad));
  const jointsRad = LEGS.flatMap((leg, index) => {
    const [x, y] = restFeet[index];
    const [forwardM, pitchedM] = turn([x, groundM[index] + footLiftM - zM], pitchRad);
    return jointsFor(leg, [forwardM, ...turn([y, pitchedM], -rollRad)]);
  });
  return { zM, quaternion: quaternionOf(yawRad, pitchRad, rollRad), jointsRad };
}
