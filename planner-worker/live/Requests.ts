import type { DriveArguments, DriveSettings } from '#app/drive/calls.ts';
import { mapToDem, type DemPoint } from '#app/geometry/frames.ts';
import type { Telemetry } from '#app/link/telemetry.ts';
import { stopsOf, type Mission } from '#app/mission/mission.ts';
import type { Briefing } from '#app/mission/runLog.ts';
import { RefusalError } from '#app/refusal.ts';
import { newLogPath } from '../logs/logFolder.ts';
import { LogWriter } from '../logs/LogWriter.ts';
import { carrying } from '../packs/energy.ts';
import { loadPack } from '../packs/loadPack.ts';
import { Pipeline } from '../planning/Pipeline.ts';
import { surfacesDigest } from '../surfaces/surfacesDigest.ts';
import { LiveRun } from './LiveRun.ts';
import type { Sortie } from './outlook.ts';
import type { Pilot } from './Pilot.ts';
import { UNPLACED } from './reroute.ts';
import { describeGoal, edited, skipped } from './route/itinerary.ts';
import { livePack } from './route/livePack.ts';
import { Router } from './route/Router.ts';
import { Site } from './Site.ts';

function briefingOf({ router, site, way, run }: Sortie): Briefing {
  const { mission, pack, surfaces } = router.orders;
  const route = typeof way === 'string' ? [] : way.plan.route;
  return {
    timeS: run?.elapsed.timeS ?? 0,
    mission,
    pack: pack.card,
    frame: site.map.frame,
    surfacesSha256: surfacesDigest(surfaces),
    route,
  };
}

/** What the operator may ask of a pilot. Each method is one call of `app/drive/calls.ts`, with checked arguments. */
export class Requests {
  private readonly pipeline = new Pipeline();
  /** Where the last run outwards began. */
  private home: DemPoint | undefined;

  constructor(private readonly pilot: Pilot) {}

  get sortie(): Sortie {
    const { sortie } = this.pilot;
    if (!sortie) throw new RefusalError('invalid-input', 'No mission has been prepared for driving.');
    return sortie;
  }

  async prepareDrive(mission: Mission, settings: DriveSettings): Promise<void> {
    const { pilot } = this;
    const sortie = (pilot.sortie ??= await this.brief(mission, settings, undefined));
    await this.amend(sortie, async () => {
      if (sortie.router.orders.mission === mission) return;
      Object.assign(sortie, await this.brief(mission, settings, sortie));
      if (pilot.phase === 'ended') pilot.reset();
      if (sortie.run)
        pilot.herald.note('info', `An edit was applied. Bound for ${describeGoal(sortie.itinerary)}.`);
    });
  }

  placeRobot(...[known]: DriveArguments<'placeRobot'>): Promise<void> {
    return this.anchor((site, telemetry) => site.place(known, telemetry));
  }

  markKnownPoint(...args: DriveArguments<'markKnownPoint'>): Promise<void> {
    return this.anchor((site, telemetry) => site.mark(telemetry, ...args));
  }

  approveStretch(id: number): void {
    const { way, router } = this.sortie;
    const stretch = typeof way === 'string' ? undefined : way.stretches.find((each) => each.id === id);
    if (typeof way === 'string' || !stretch) {
      throw new RefusalError(
        'invalid-input',
        'The route has changed since that stretch was shown. Look at it again.',
      );
    }
    if (stretch.approval !== 'needed') return;
    router.approve(stretch);
    stretch.approval = 'given';
    this.pilot.herald.note(
      'info',
      `The operator approved ${stretch.lengthM.toFixed(1)} m of ${stretch.kind} ground.`,
    );
    this.pilot.herald.route(way);
  }

  startDrive(): Promise<void> {
    const { pilot, sortie } = this;
    return pilot.start(sortie, async () => {
      const { site, router, itinerary, way } = sortie;
      const { mission, settings } = router.orders;
      const telemetry = pilot.link.freshTelemetry();
      const [state, { localiser }] = [site.robotState(telemetry), site];
      if (!state || !localiser || typeof way === 'string')
        throw new RefusalError('robot-not-ready', UNPLACED);
      const log = await LogWriter.create(
        settings.logPath ?? newLogPath('live', mission.name),
        briefingOf(sortie),
      );
      if (!itinerary.isReturning) this.home = mapToDem(site.map.frame, state.pose);
      return new LiveRun(log, telemetry, state, localiser.uncertaintyM);
    });
  }

  skipGoal(): Promise<void> {
    const { pilot, sortie } = this;
    const itinerary = skipped(sortie.itinerary);
    pilot.herald.note('info', `The operator skipped ${describeGoal(sortie.itinerary)}.`);
    return this.amend(sortie, () => void (sortie.itinerary = itinerary));
  }

  returnToStart(): Promise<void> {
    const { pilot, sortie } = this;
    const home = this.home ?? sortie.router.orders.mission.start;
    if (!home) throw new RefusalError('invalid-input', 'There is no start to return to.');
    if (pilot.phase === 'ended') pilot.reset();
    pilot.herald.note('info', 'The operator called the robot back to the start.');
    const goals = [{ x: home.x, y: home.y, name: '' }];
    return this.amend(sortie, () => void (sortie.itinerary = { goals, goalIndex: 0, isReturning: true }));
  }

  endDrive(): Promise<void> {
    return this.pilot.end(this.sortie);
  }

  private async amend(sortie: Sortie, change: () => void | Promise<void>): Promise<void> {
    await this.pilot.reroute(sortie, change);
    sortie.run?.log.add('briefing', briefingOf(sortie));
  }

  /** Nothing of the sortie before is touched until the new one is known to be sound. */
  private async brief(
    mission: Mission,
    settings: DriveSettings,
    before: Sortie | undefined,
  ): Promise<Sortie> {
    const goals = stopsOf(mission);
    const itinerary = {
      ...(before?.run ? edited(before.itinerary, goals) : { goals, goalIndex: 0, isReturning: false }),
      endsAtStart: mission.returnsToStart,
    };
    const unladen = livePack(await loadPack(mission.pack), settings.caps);
    const pack = { ...unladen, energy: carrying(unladen.energy, mission.payloadKg) };
    const { terrain: dem, surfaces } = await this.pipeline.land(
      { timingsMs: {} },
      mission.terrain,
      mission.surfaces,
    );
    if (before?.run && before.site.map !== dem) {
      throw new RefusalError('invalid-input', 'The terrain cannot change during a run. End the run first.');
    }
    const site = before?.site.map === dem ? before.site : await Site.open(dem, pack.card.hardLimits);
    site.useLimits(pack.card.hardLimits);
    if (site.seen !== before?.router.seen) this.pilot.herald.sighting(null);
    if (site !== before?.site) this.home = undefined;
    return {
      site,
      itinerary,
      way: UNPLACED,
      router: new Router(this.pipeline, { mission, settings, pack, surfaces }, site),
    };
  }

  private async anchor(work: (site: Site, telemetry: Telemetry) => void): Promise<void> {
    const { pilot, sortie } = this;
    const { site, router } = sortie;
    if (pilot.isUnderWay)
      throw new RefusalError('robot-not-ready', 'The robot is under way. Pause it first.');
    await pilot.link.catchUp();
    const before = site.localiser;
    work(site, pilot.link.freshTelemetry());
    if (site.localiser === before) return;
    router.takeStock();
    pilot.herald.sighting(null);
    pilot.herald.note(
      'info',
      before ? 'The operator re-anchored the robot.' : 'The operator placed the robot.',
    );
    await pilot.reroute(sortie);
  }
}
