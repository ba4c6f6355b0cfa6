import type { DriveEvents } from '#app/drive/calls.ts';
import { toRad } from '#app/geometry/angles.ts';
import { demToMap } from '#app/geometry/frames.ts';
import { channelPair } from '#app/link/channelPair.ts';
import { linkSettingsSchema } from '#app/link/settings.ts';
import type { Mission } from '#app/mission/mission.ts';
import type { Terrain } from '#app/terrain/terrain.ts';
import { Pipeline } from '#planner-worker/planning/Pipeline.ts';
import { walkedTerrain } from '#planner-worker/regional/walkedTerrain.ts';
import { serveLink } from '#robot-link/serveLink.ts';
import { SteppedClock } from '#robot-link/SteppedClock.ts';
import { loadOf } from '#simulator/emulator/EmulatedGo2.ts';
import { startEmulator, type Emulator, type EmulatorOptions } from '#simulator/emulator/startEmulator.ts';
import { serveDriver } from '../../host/serveDriver.ts';
import { Desk } from '../Desk.ts';
import type { Errand } from '../driveMission.ts';

export interface Lockstep {
  clock: SteppedClock;
  terrain: Terrain;
  emulator: Emulator;
  desk: Desk;
  /** With the defaults of `footfall drive`. */
  errand: Errand;
  close(): Promise<void>;
}

/**
 * An emulator, a link, a planner and an operator in one process, on a clock that waits for them all. The link and the
 * emulator talk over a real socket. `world` may differ from what the mission says.
 */
export async function lockstep(
  mission: Mission,
  world: Pick<EmulatorOptions, 'controller'> & Partial<EmulatorOptions>,
  watcher?: Partial<DriveEvents>,
): Promise<Lockstep> {
  const clock = new SteppedClock();
  const { terrain, surfaces } = await new Pipeline().land(
    { timingsMs: {} },
    mission.terrain,
    mission.surfaces,
  );
  if (!mission.start) throw new Error('The mission has no start.');
  const start = { ...demToMap(terrain.frame, mission.start), yawRad: toRad(mission.start.headingDeg) };
  const emulator = await startEmulator({
    terrain: await walkedTerrain(terrain, start),
    surfaces,
    start,
    clock,
    ...loadOf(mission),
    ...world,
  });

  const [operator, planner, between] = [channelPair(), channelPair(), channelPair()];
  const link = serveLink(operator[0], between[0], clock);
  const driver = serveDriver(planner[0], between[1], clock);
  return {
    clock,
    terrain,
    emulator,
    desk: new Desk(operator[1], planner[1], watcher),
    errand: { mission, link: linkSettingsSchema.parse({ url: emulator.url }), settings: {}, approved: [] },
    async close() {
      await clock.finish(driver.dispose());
      await clock.finish(link.close());
      await emulator.close();
    },
  };
}
