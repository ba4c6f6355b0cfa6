import { distanceM, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { RefusalError } from '#app/refusal.ts';
import { ARRIVAL_RADIUS_M } from '#app/robot/referenceTracker.ts';
import type { RobotState } from '#app/robot/robot.ts';
import type { GridShape } from '#app/terrain/heightGrid.ts';
import type { Relief } from '../dem/Relief.ts';
import type { Navigator, Steering } from '../navigators/navigator.ts';
import type { Closeup } from './Region.ts';
import { MARGINS_M, Scout, type Quest, type Stretch } from './Scout.ts';
import { STRETCH_M } from './stretches.ts';
import { shapeAround } from './Windows.ts';

/** A place to walk to, and the window in which to do it. */
interface Stage {
  to: MapPoint;
  shape: GridShape;
}

/** A robot decides on the planning grid everywhere, so each run of plain legs gets windows too. */
function stagesOf(relief: Relief, start: MapPoint, stretches: Stretch[]): Stage[] {
  const stages: Stage[] = [];
  let points = [start];
  stretches.forEach(({ to, shape }, index) => {
    const next = stretches.at(index + 1);
    points.push(to);
    if (!shape && next && !next.shape && distanceM(points[0], next.to) <= STRETCH_M.most) return;
    stages.push({ to, shape: shape ?? shapeAround(relief, points, MARGINS_M[1]) });
    points = [to];
  });
  return stages;
}

/** Takes any navigator across a region, window by window. */
export class RegionalNavigator implements Navigator {
  private stages: Stage[] | undefined;
  private current: { to: MapPoint; navigator: Navigator } | undefined;

  constructor(
    private readonly quest: Quest,
    private readonly enter: (closeup: Closeup, to: MapPoint) => Promise<Navigator>,
  ) {}

  reconsider(): void {
    this.current?.navigator.reconsider();
  }

  async steer(state: RobotState): Promise<Steering | undefined> {
    const { job, scene, region } = this.quest;
    const { pose } = state;
    this.stages ??= await this.scout(pose);
    if (!this.stages) return undefined;
    while (
      !this.current ||
      (this.stages.length > 0 && distanceM(pose, this.current.to) <= ARRIVAL_RADIUS_M)
    ) {
      const [{ to, shape }] = this.stages.splice(0, 1);
      this.current = { to, navigator: await this.enter(await region.closeup(job, shape, scene.tuning), to) };
    }
    return this.current.navigator.steer(state);
  }

  /** Nothing, where a plan would be refused. */
  private async scout(from: Pose): Promise<Stage[] | undefined> {
    try {
      return stagesOf(
        this.quest.region.relief,
        from,
        await new Scout(this.quest).follow(from, (stretch) => stretch),
      );
    } catch (error) {
      if (error instanceof RefusalError) return undefined;
      throw error;
    }
  }
}
