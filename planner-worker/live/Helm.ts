import type { Decision } from '#app/planner/plan.ts';
import { MissionExecutive, type Tick } from '../executive/MissionExecutive.ts';
import type { LinkLine } from './LinkLine.ts';
import { liveCourse } from './liveCourse.ts';
import type { LiveRun } from './LiveRun.ts';
import type { Sortie } from './outlook.ts';
import type { Way } from './route/Router.ts';

/** Why the way that is being walked no longer holds. */
export type Doubt = 'blocked' | 'unapproved' | 'held-up' | 'end-of-window';

/** The executive's hold on the real robot, along one way. Once released, it can send nothing more. */
export class Helm {
  private readonly executive: MissionExecutive;
  private leg: Decision | undefined;
  private isReleased = false;
  private halt: Doubt | undefined;
  private wasRecovering = false;

  constructor(
    private readonly sortie: Sortie,
    private readonly way: Way,
    private readonly run: LiveRun,
    link: LinkLine,
  ) {
    const { router, itinerary } = sortie;
    const course = liveCourse(router, way, itinerary, run.state.timeS, {
      uncertaintyM: () => run.uncertaintyM,
      onHalt: (why) => void (this.halt = why),
      async standing(work) {
        await link.hold();
        const value = await work();
        await link.catchUp();
        return value;
      },
    });
    this.executive = new MissionExecutive(
      {
        state: () => run.state,
        command: (velocity) => {
          if (!this.isReleased) link.command(velocity);
        },
      },
      course,
      itinerary.goalIndex,
      itinerary.waitedS,
    );
  }

  release(): void {
    this.isReleased = true;
  }

  async tick(): Promise<{ tick: Tick; doubt: Doubt | undefined }> {
    const tick = await this.executive.tick();
    // At a goal, the leg that led there is over.
    this.leg = tick.mode === 'turning' || tick.mode === 'waiting' ? undefined : (tick.decision ?? this.leg);
    return { tick, doubt: this.doubt(tick) };
  }

  private doubt({ mode, outcome }: Tick): Doubt | undefined {
    const { router } = this.sortie;
    if (outcome === 'arrived' || outcome === 'timeout') return undefined;
    if (this.halt) return this.halt;
    if (this.leg && router.isBlocked(this.way.scene, this.run.state.pose, this.leg.target)) return 'blocked';
    // A new plan says what would open a way, which the navigator cannot.
    if (outcome === 'no-valid-candidate') return 'held-up';
    // Only once it has backed off: where it was held, it may stand on ground from which no approved way leads.
    const isHeldUp = (this.wasRecovering && mode !== 'recovering') || outcome !== undefined;
    this.wasRecovering = mode === 'recovering';
    return isHeldUp && router.isOutdated(this.run.uncertaintyM) ? 'held-up' : undefined;
  }
}
