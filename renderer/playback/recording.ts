import { wrapRad } from '#app/geometry/angles.ts';
import { clamp, lerp } from '#app/geometry/scalars.ts';
import type { Run, RunFrame } from '#app/mission/run.ts';
import type { RunLog } from '#app/mission/runLog.ts';
import type { RobotState } from '#app/robot/robot.ts';

/** What playback needs of a run, whether simulated, live or replayed. It has at least one frame. */
export type Recording = Pick<Run, 'frames' | 'decisions'> & Partial<Pick<RunLog, 'events'>>;

/** A moment of a recording. */
export interface Moment {
  /** From the first frame. */
  elapsedS: number;
  /** The last frame that is not later. */
  frameIndex: number;
  /** That frame, with the robot's posture carried on towards the next one's. */
  frame: RunFrame;
}

export function elapsedAt({ frames }: Recording, frameIndex: number): number {
  return frames[frameIndex].robot.timeS - frames[0].robot.timeS;
}

export function durationOf(recording: Recording): number {
  return elapsedAt(recording, recording.frames.length - 1);
}

function blendPosture(from: RobotState, to: RobotState, share: number): RobotState {
  const turn = (fromRad: number, toRad: number): number => fromRad + share * wrapRad(toRad - fromRad);
  return {
    ...from,
    pose: {
      xM: lerp(from.pose.xM, to.pose.xM, share),
      yM: lerp(from.pose.yM, to.pose.yM, share),
      yawRad: turn(from.pose.yawRad, to.pose.yawRad),
    },
    zM: lerp(from.zM, to.zM, share),
    pitchRad: turn(from.pitchRad, to.pitchRad),
    rollRad: turn(from.rollRad, to.rollRad),
    jointsRad: from.jointsRad.map((angleRad, joint) => lerp(angleRad, to.jointsRad[joint], share)),
  };
}

/** Frames may come at any rate, and unevenly. A time outside the recording gives its nearer end. */
export function momentAt(recording: Recording, wantedS: number): Moment {
  const { frames } = recording;
  const elapsedS = clamp(wantedS, 0, durationOf(recording));
  let frameIndex = 0;
  for (let last = frames.length - 1; frameIndex < last;) {
    const middle = Math.ceil((frameIndex + last) / 2);
    if (elapsedAt(recording, middle) <= elapsedS) frameIndex = middle;
    else last = middle - 1;
  }
  const frame = frames[frameIndex];
  const next = frames.at(frameIndex + 1);
  if (!next) return { elapsedS, frameIndex, frame };
  const share = (elapsedS - elapsedAt(recording, frameIndex)) / (next.robot.timeS - frame.robot.timeS);
  return { elapsedS, frameIndex, frame: { ...frame, robot: blendPosture(frame.robot, next.robot, share) } };
}
