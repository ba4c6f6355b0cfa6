import { setImmediate } from 'node:timers/promises';
import type { DriveEvents } from '#app/drive/calls.ts';
import { failedChecks } from '#app/drive/preflight.ts';
import type { DrivePhase, DriveStatus } from '#app/drive/status.ts';
import type { Channel } from '#app/host/link.ts';
import { OPERATOR_STOP_CAUSES, type LinkStatus, type Stop, type Telemetry } from '#app/link/telemetry.ts';
import type { Outcome, RunSummary } from '#app/mission/run.ts';
import { errorMessage, RefusalError, toRefusal } from '#app/refusal.ts';
import { COMMAND_PERIOD_S } from '#app/robot/referenceTracker.ts';
import { STANDSTILL } from '#app/robot/robot.ts';
import type { Clock } from '#robot-link/clock.ts';
import type { Tick } from '../executive/MissionExecutive.ts';
import { ChargeGauge } from './battery/ChargeGauge.ts';
import { lambdaFor } from './battery/margin.ts';
import { describeFailures } from './checks.ts';
import { Helm, type Doubt } from './Helm.ts';
import { Herald } from './Herald.ts';
import { LinkLine } from './LinkLine.ts';
import type { LiveRun } from './LiveRun.ts';
import { outlookOf, type Outlook, type Sortie } from './outlook.ts';
import { ReplanCounter } from './ReplanCounter.ts';
import { attemptAt, isWayStale, seekWay, UNPLACED, type Attempt } from './reroute.ts';
import { describeGoal, waitLeftS, type Itinerary } from './route/itinerary.ts';
import { reasonToStop, stopAfter, type PlannerStop } from './stopRules.ts';

/** Telemetry comes at twice the rate of commands, and never quite on time. */
const STEP_GAP_S = 0.75 * COMMAND_PERIOD_S;
const STATUS_PERIOD_S = 0.25;

const DOUBTS: Record<Exclude<Doubt, 'end-of-window'>, string> = {
  blocked:
    'The robot sees something in its way that the DEM does not show. It stands while the route is rebuilt.',
  unapproved:
    'The next local goal is high risk and not approved. The robot stands while the route is rebuilt.',
  'held-up': 'The robot is held up. It stands while the route is rebuilt.',
};

/** Takes a real robot through the phases of a mission. The link's telemetry is its only clock. */
export class Pilot {
  readonly link: LinkLine;
  readonly herald: Herald;
  phase: DrivePhase = 'preflight';
  sortie: Sortie | undefined;
  private readonly gauge = new ChargeGauge();
  private helm: Helm | undefined;
  private stop: Stop | null = null;
  /** What the executive gave up with, if that is why the run is paused. */
  private failure: Outcome | undefined;
  private ending: { summary: RunSummary | null; logPath: string; progress: Outlook['progress'] } | undefined;
  private attempt: Attempt | undefined;
  private replans = new ReplanCounter();
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private readonly lastS = { step: -Infinity, status: -Infinity };

  constructor(
    events: DriveEvents,
    channel: Channel,
    private readonly clock: Clock,
  ) {
    this.herald = new Herald(events, () => this.sortie?.run);
    this.link = new LinkLine(channel, clock, {
      status: (status) => this.takeStatus(status),
      telemetry: (telemetry) => this.takeTelemetry(telemetry),
    });
  }

  get isUnderWay(): boolean {
    return this.phase === 'driving' || this.phase === 'replanning';
  }

  /** The operator's calls and the pilot's own steps take turns, so that none finds the mission half changed. */
  inTurn<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    this.waiting++;
    const done = this.queue.then(work).finally(() => this.waiting--);
    this.queue = done.catch(() => undefined);
    return this.clock.holdFor(done);
  }

  outlook(sortie: Sortie): Outlook {
    return outlookOf(sortie, this.link.status, this.link.telemetry, this.gauge);
  }

  tellStatus(sortie: Sortie): DriveStatus {
    const { phase, stop, ending } = this;
    const status = {
      ...this.outlook(sortie),
      phase,
      stop,
      hasFirstPoint: sortie.site.hasFirstPoint,
      summary: null,
      logPath: sortie.run?.log.path ?? null,
      ...ending,
    };
    this.herald.status(status);
    return status;
  }

  /** Changes the mission, and seeks the way anew. A robot under way stands meanwhile, and goes on if the checks pass. */
  async reroute(
    sortie: Sortie,
    change?: () => void | Promise<void>,
    cause: PlannerStop['cause'] = 'mission',
  ): Promise<void> {
    const predicted = this.outlook(sortie).progress?.predicted;
    if (this.phase === 'driving') {
      this.letGo(sortie, 'replanning');
      await this.link.hold();
    }
    try {
      await change?.();
    } finally {
      if (sortie.run && predicted) sortie.run.predictedBefore = predicted;
      await this.findWay(sortie);
      if (this.phase === 'replanning') this.goOn(sortie, cause);
    }
  }

  /** Sets off, if the link is armed and the checks pass. `openRun` is for a start, and not needed for a resume. */
  async start(sortie: Sortie, openRun: () => Promise<LiveRun>): Promise<void> {
    if (this.isUnderWay) return;
    try {
      if (this.phase === 'ended')
        throw new RefusalError('invalid-input', 'The run has ended. Prepare the next one.');
      await this.reroute(sortie);
      this.refuseUnlessReady(sortie);
      const verb = sortie.run ? 'Resumed' : 'Started';
      sortie.run ??= await openRun();
      await this.link.catchUp();
      this.refuseUnlessReady(sortie);
      this.replans = new ReplanCounter();
      this.herald.note('info', `${verb}, bound for ${describeGoal(sortie.itinerary)}.`);
      this.phase = 'replanning';
      this.goOn(sortie, 'mission');
    } catch (error) {
      this.link.stop({ cause: 'mission', message: errorMessage(error) });
      if (sortie.run) this.phase = 'paused';
      throw error;
    }
  }

  /** Stops the robot and closes the log. */
  async end(sortie: Sortie, outcome = this.failure): Promise<void> {
    const { run, itinerary } = sortie;
    const isArrived = outcome === 'arrived';
    const message = isArrived ? `Arrived at ${describeGoal(itinerary)}.` : 'The run was ended.';
    this.link.stop({ cause: isArrived ? 'arrived' : 'mission', message });
    if (!run) return;
    this.letGo(sortie, 'paused', false);
    run.addTick({ command: STANDSTILL, goalIndex: itinerary.goalIndex, mode: 'ended', outcome });
    run.addFrame(run.state, run.uncertaintyM);
    this.herald.note('info', message);
    const { progress } = this.outlook(sortie);
    sortie.run = undefined;
    await run.close().catch((error: unknown) => this.herald.note('alarm', errorMessage(error)));
    this.ending = { summary: run.recorder.summary ?? null, logPath: run.log.path, progress };
    this.phase = 'ended';
    this.tellStatus(sortie);
  }

  /** From a run that has ended, back to the pre-flight checks. */
  reset(): void {
    [this.phase, this.stop, this.failure, this.ending] = ['preflight', null, undefined, undefined];
  }

  /** Takes in the newest height map. */
  look({ site, router }: Sortie): void {
    const { heightMap, telemetry } = this.link;
    const sighting = heightMap && telemetry && site.see(heightMap, telemetry);
    if (!sighting) return;
    router.takeStock();
    this.herald.sighting(sighting);
  }

  private refuseUnlessReady(sortie: Sortie): void {
    const { checks } = this.outlook(sortie);
    if (failedChecks(checks).length > 0) {
      throw new RefusalError('robot-not-ready', `The pre-flight checks failed. ${describeFailures(checks)}`);
    }
    if (!this.link.isArmed) {
      const why = this.link.status?.stop?.message ?? 'The link is not armed for a mission.';
      throw new RefusalError('robot-not-ready', why);
    }
  }

  private async findWay(sortie: Sortie): Promise<void> {
    await this.link.catchUp();
    const robot = this.link.telemetry && sortie.site.robotState(this.link.telemetry);
    if (robot) await sortie.router.attend(robot.pose);
    this.look(sortie);
    const outlook = this.outlook(sortie);
    const { placement } = outlook;
    const { telemetry } = this.link;
    this.attempt = placement && telemetry ? attemptAt(placement, telemetry) : undefined;
    sortie.way = await seekWay(sortie, outlook);
    if (this.raiseLambda(sortie)) sortie.way = await seekWay(sortie, this.outlook(sortie));
    await this.link.catchUp();
    this.herald.route(sortie.way);
  }

  /** Whether the battery calls for a thriftier way. */
  private raiseLambda(sortie: Sortie): boolean {
    const { router, way } = sortie;
    const { battery } = this.outlook(sortie);
    const lambda = battery && typeof way !== 'string' && lambdaFor(router.orders, way, battery);
    if (!lambda) return false;
    router.raisedLambda = lambda;
    this.herald.note('info', `The margin of charge is thin, so λ is raised to ${lambda}.`);
    return true;
  }

  private goOn(sortie: Sortie, cause: PlannerStop['cause']): void {
    const { way, run } = sortie;
    const { checks, placement } = this.outlook(sortie);
    if (failedChecks(checks).length > 0 || typeof way === 'string' || !run || !placement) {
      const isFlat = failedChecks(checks).at(0)?.name === 'battery';
      this.pause(sortie, { cause: isFlat ? 'battery' : cause, message: describeFailures(checks) });
      return;
    }
    this.link.sendRoute(placement.odometryOrigin, way.plan.route);
    this.helm = new Helm(sortie, way, run, this.link);
    [this.phase, this.stop, this.failure] = ['driving', null, undefined];
    this.tellStatus(sortie);
  }

  private letGo(sortie: Sortie, phase: DrivePhase, isTold = true): void {
    this.helm?.release();
    [this.helm, this.phase] = [undefined, phase];
    sortie.run?.addTick({ command: STANDSTILL, goalIndex: sortie.itinerary.goalIndex, mode: 'walking' });
    if (isTold) this.tellStatus(sortie);
  }

  private pause(sortie: Sortie, stop: PlannerStop): void {
    this.link.stop(stop);
    this.takeStop(sortie, stop);
  }

  private takeStop(sortie: Sortie, stop: Stop): void {
    if (!this.isUnderWay) return;
    this.stop = stop;
    this.herald.note(
      OPERATOR_STOP_CAUSES.some((cause) => cause === stop.cause) ? 'info' : 'alarm',
      stop.message,
    );
    this.letGo(sortie, 'paused');
  }

  private takeStatus({ connection, driver, stop }: LinkStatus): void {
    const { sortie } = this;
    if (connection === 'connecting') this.gauge.forget();
    if (!sortie) return;
    if (connection === 'connecting') sortie.site.distrustOdometry();
    if (driver !== 'mission')
      this.takeStop(sortie, stop ?? { cause: 'paused', message: 'Another driver took over.' });
    if (this.waiting === 0) this.tellStatus(sortie);
  }

  private takeTelemetry(telemetry: Telemetry): void {
    const { sortie, lastS } = this;
    this.gauge.follow(telemetry);
    if (!sortie) return;
    const { timeS } = telemetry;
    sortie.run?.follow(telemetry, this.isUnderWay);
    this.follow(sortie, telemetry);
    if (Math.abs(timeS - lastS.status) >= STATUS_PERIOD_S) {
      lastS.status = timeS;
      this.tellStatus(sortie);
    }
    if (this.waiting > 0 || Math.abs(timeS - lastS.step) < STEP_GAP_S) return;
    lastS.step = timeS;
    this.inTurn(() => this.step(sortie)).catch((error: unknown) =>
      this.pause(sortie, { cause: 'mission', message: toRefusal(error).message }),
    );
  }

  private follow(sortie: Sortie, telemetry: Telemetry): void {
    const { site, run, itinerary } = sortie;
    const wasPlaced = site.localiser !== undefined;
    site.follow(telemetry);
    const robot = site.robotState(telemetry, run?.elapsed);
    if (robot && site.localiser) {
      const idle = {
        command: STANDSTILL,
        goalIndex: itinerary.goalIndex,
        decisionIndex: -1,
        mode: 'ended',
      } as const;
      this.herald.events.driveFrame(run?.addFrame(robot, site.localiser.uncertaintyM) ?? { ...idle, robot });
    } else if (wasPlaced) {
      const message = "The robot's odometry has begun anew, so its place is not known. Place it again.";
      if (this.isUnderWay) this.pause(sortie, { cause: 'uncertain', message });
      else this.herald.note('warning', message);
      this.herald.route((sortie.way = UNPLACED));
    }
  }

  private async step(sortie: Sortie): Promise<void> {
    // Poses that have queued up come in first, so that the newest is acted on.
    await setImmediate();
    if (this.helm) await this.steer(sortie, this.helm);
    this.look(sortie);
    if (this.isUnderWay || this.phase === 'ended') return;
    const { attempt } = this;
    const { telemetry } = this.link;
    const { placement } = this.outlook(sortie);
    if (
      attempt &&
      telemetry &&
      placement &&
      isWayStale(sortie, attempt, attemptAt(placement, telemetry), telemetry)
    ) {
      await this.reroute(sortie);
    }
  }

  private async steer(sortie: Sortie, helm: Helm): Promise<void> {
    const { placement, battery } = this.outlook(sortie);
    const { run, itinerary } = sortie;
    if (!placement || !run) return;
    const stop = reasonToStop(placement, sortie.router.closed, battery, itinerary.isReturning);
    if (stop) {
      this.pause(sortie, stop);
      return;
    }
    if (sortie.router.orders.mission.battery.raisesLambda && this.raiseLambda(sortie))
      return this.reroute(sortie);

    const { tick, doubt } = await helm.tick();
    if (helm !== this.helm) return;
    const { outcome, ...activity } = tick;
    run.addTick(activity);
    if (tick.decision) {
      this.herald.events.driveDecision(run.recorder.activity.decisionIndex, tick.decision);
      this.link.sendLocalGoal(placement.odometryOrigin, tick.decision);
    }
    sortie.itinerary = this.advance(itinerary, tick);

    if (outcome === 'arrived') return this.end(sortie, outcome);
    if (doubt === 'end-of-window') return this.reroute(sortie);
    if (doubt && !this.replans.isTooOften(placement.pose)) {
      this.herald.note('warning', DOUBTS[doubt]);
      return this.reroute(sortie, undefined, doubt === 'blocked' ? 'obstacle' : 'mission');
    }
    this.failure = outcome ?? (doubt && 'stuck');
    if (this.failure) this.pause(sortie, stopAfter(this.failure, placement));
  }

  /** Follows the executive from goal to goal, and tells the operator. */
  private advance(before: Itinerary, { goalIndex, waitedS }: Tick): Itinerary {
    const isOnward = goalIndex > before.goalIndex;
    const waitedBeforeS = isOnward ? undefined : before.waitedS;
    const after = { ...before, goalIndex, waitedS: waitedS ?? waitedBeforeS };
    if (isOnward)
      this.herald.note(
        'info',
        `${before.waitedS === undefined ? 'Reached' : 'Left'} ${describeGoal(before)}.`,
      );
    if (waitedS !== undefined && waitedBeforeS === undefined) {
      const waitS = waitLeftS(after).toFixed(0);
      this.herald.note('info', `Reached ${describeGoal(after)}. The robot waits there for ${waitS} s.`);
    }
    return after;
  }
}
