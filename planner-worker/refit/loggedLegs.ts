import { distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import type { RunFrame } from '#app/mission/run.ts';
import type { Briefing, RunLog } from '#app/mission/runLog.ts';
import { TRACKED_RULES } from '#app/planner/plan.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { ARRIVAL_RADIUS_M } from '#app/robot/referenceTracker.ts';

/** A frame is taken a moment after the executive saw the handoff, and a live pose may be corrected between the two. */
const HANDOFF_SLACK_M = 0.1;
/** Frames further apart than this, or a standstill this long, mean that the robot was stopped on the way. */
const PAUSE_S = 0.5;

/** A leg of a logged run whose outcome is known. */
export interface LoggedLeg {
  briefing: Briefing;
  from: Pose;
  target: MapPoint;
  arrived: boolean;
  /** Unknown for a live robot, which cannot feel it, and after the first contact of a rehearsal. */
  contact?: boolean;
  /** To the target itself, had the robot been allowed its cruise speed. Only for arrivals. */
  timeS?: number;
}

function wasPaused(frames: RunFrame[]): boolean {
  let movedAtS = frames[0].robot.timeS;
  return frames.some(({ robot, command, mode }) => {
    const isPause = robot.timeS - movedAtS > PAUSE_S;
    const isHeldByGuard = mode === 'guarded';
    if (isHeldByGuard || command.forwardMps !== 0 || command.leftMps !== 0 || command.yawRateRadps !== 0)
      movedAtS = robot.timeS;
    return isPause;
  });
}

/**
 * Legs that reached their handoff, and legs that ended in a fall or a recovery. Those that the operator or the
 * guard cut short tell nothing of the ground, and are left out.
 */
export function loggedLegs({ briefings, frames, decisions }: RunLog): LoggedLeg[] {
  // A live robot walks under a speed cap, which is the fastest that it is ever told to go.
  const capMps = frames.reduce((most, { command }) => Math.max(most, command.forwardMps), 0);
  return decisions.flatMap(({ from, target, rule }, index): LoggedLeg[] => {
    if (!TRACKED_RULES.some((tracked) => tracked === rule)) return [];
    const first = frames.findIndex(({ decisionIndex }) => decisionIndex === index);
    if (first < 0) return [];
    const last = frames.findIndex(
      ({ decisionIndex, mode, robot }, at) =>
        at > first &&
        (decisionIndex !== index || (mode !== 'walking' && mode !== 'guarded') || robot.fault !== undefined),
    );
    if (last < 0) return [];
    const [begin, end] = [frames[first], frames[last]];
    const briefing = briefings.findLast(({ timeS }) => timeS <= begin.robot.timeS) ?? briefings[0];
    const leg = { briefing, from, target };
    const shortM = distanceM(end.robot.pose, target);
    if (end.robot.fault) return [{ ...leg, arrived: false }];
    if (shortM > ARRIVAL_RADIUS_M + HANDOFF_SLACK_M) {
      return end.mode === 'recovering' && frames[last - 1].mode !== 'guarded'
        ? [{ ...leg, arrived: false }]
        : [];
    }

    const isFelt = briefing.rehearsal !== undefined && !begin.robot.nonFootContact;
    const speedShare = briefing.rehearsal ? 1 : capMps / CRUISE_SPEED_MPS;
    const timeS = (end.robot.timeS - begin.robot.timeS) * speedShare + shortM / CRUISE_SPEED_MPS;
    return [
      {
        ...leg,
        arrived: true,
        contact: isFelt ? end.robot.nonFootContact : undefined,
        timeS: wasPaused(frames.slice(first, last)) ? undefined : timeS,
      },
    ];
  });
}
