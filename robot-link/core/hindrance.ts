import { toDeg, toRad } from '#app/geometry/angles.ts';
import type { MotionState, Stop } from '#app/link/telemetry.ts';
import { tiltRad } from '../go2/poses.ts';
import type { Senses } from './Senses.ts';

const POSE_LIFE_S = 0.5;
/** The steepest slope that Unitree claims. A live mission keeps to 30°. */
export const MAX_TILT_RAD = toRad(40);

export const REMOTE_STOP: Stop = {
  cause: 'remote',
  message: 'The hand remote was touched, and it has the robot. Let go of it before you resume.',
};

const UNREADY: Record<Exclude<MotionState, 'ready'> | 'untold', string> = {
  locked: "The robot's joints are locked, so it would ignore commands. Use Stand.",
  lying: 'The robot is lying down. Use Stand.',
  sitting: 'The robot is sitting. Use Stand.',
  damped: "The robot's motors are limp. Use Stand, or Recover if it has fallen.",
  busy: 'The robot is busy, or in a gait that Footfall does not drive. Wait, or use Stand.',
  untold: 'The robot does not tell its motion state. Check that its motion service is on.',
};

/** Why the robot must not be driven now, by what it tells. */
export function findHindrance(senses: Senses, tellsMotion: boolean): Stop | null {
  const { trunk } = senses;
  if (!trunk || senses.poseAgeS > POSE_LIFE_S) {
    return {
      cause: 'stale-pose',
      message: `No pose came for ${POSE_LIFE_S} s. Check the network to the robot.`,
    };
  }
  if (senses.touch.get()) return REMOTE_STOP;
  if (tiltRad(trunk) > MAX_TILT_RAD) {
    const message = `The robot tilts by ${toDeg(tiltRad(trunk)).toFixed(0)}°. If it has fallen, use Recover.`;
    return { cause: 'tilt', message };
  }
  const motion = senses.motion.get() ?? 'untold';
  return tellsMotion && motion !== 'ready' ? { cause: 'not-ready', message: UNREADY[motion] } : null;
}
