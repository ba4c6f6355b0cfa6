import { JOINT_COUNT } from '#app/robot/go2Body.ts';
import { STANDSTILL } from '#app/robot/robot.ts';
import type { Recording } from '../recording.ts';

/** A robot that walks east at 1 m/s. Each entry gives a frame's time, and whatever else differs. */
export function recordingOf(...entries): Recording {
  const frames = entries.map(({ timeS, yawRad = 0, jointRad = 0, forwardMps = 1, ...activity }) => ({
    command: STANDSTILL,
    goalIndex: 0,
    decisionIndex: 0,
    mode: 'walking',
    ...activity,
    robot: {
      timeS,
      pose: { xM: timeS, yM: 0, yawRad },
      zM: 0.3,
      pitchRad: 0,
      rollRad: 0,
      velocity: { ...STANDSTILL, forwardMps },
      jointsRad: new Array(JOINT_COUNT).fill(jointRad),
      energyJ: 0,
      nonFootContact: false,
    },
  }));
  return { frames, decisions: [] };
}
