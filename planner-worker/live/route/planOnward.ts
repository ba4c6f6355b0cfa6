import { toDeg } from '#app/geometry/angles.ts';
import { mapToDem, type Pose } from '#app/geometry/frames.ts';
import type { Mission } from '#app/mission/mission.ts';
import type { Plan } from '#app/planner/plan.ts';
import { RefusalError } from '#app/refusal.ts';
import type { Pipeline } from '../../planning/Pipeline.ts';
import { planMission } from '../../planning/planMission.ts';
import type { Scene } from '../../planning/scene.ts';
import { isWaitingAt, waitLeftS, type Itinerary } from './itinerary.ts';

/** A refusal speaks of a start and of goals counted from it. The operator knows a robot, and the mission's numbers. */
function reworded(error: unknown, { goals, goalIndex, isReturning, endsAtStart }: Itinerary): unknown {
  if (!(error instanceof RefusalError)) return error;
  const message = error.message
    .replace(/^The start/, 'The robot')
    .replace(/([Gg])oal (\d+)/g, (_, initial: string, number: string) => {
      if (isReturning || (endsAtStart && Number(number) + goalIndex === goals.length))
        return initial === 'G' ? 'The start' : 'the start';
      return `${initial}oal ${Number(number) + goalIndex}`;
    });
  return new RefusalError(error.refusal.reason, message);
}

/** The plan from where the robot stands through the goals that are left. */
export async function planOnward(
  pipeline: Pipeline,
  scene: Scene,
  mission: Mission,
  itinerary: Itinerary,
  pose: Pose,
): Promise<Plan> {
  const { goals, goalIndex } = itinerary;
  const start = { ...mapToDem(scene.terrain.frame, pose), headingDeg: toDeg(pose.yawRad) };
  try {
    // A robot that waits has no more to do at its goal, wherever near it it stands.
    const next = isWaitingAt(itinerary, scene.terrain.frame, pose)
      ? { x: start.x, y: start.y, name: '' }
      : goals[goalIndex];
    const left = [{ ...next, waitS: waitLeftS(itinerary) }, ...goals.slice(goalIndex + 1)];
    const onward = { ...mission, start, goals: left, returnsToStart: false };
    const { plan } = await planMission(pipeline, { timingsMs: {} }, scene, onward);
    const decisions = plan.decisions.map((each) => ({ ...each, goalIndex: each.goalIndex + goalIndex }));
    return { ...plan, decisions, departures: [...Array<number>(goalIndex).fill(0), ...plan.departures] };
  } catch (error) {
    throw reworded(error, itinerary);
  }
}
