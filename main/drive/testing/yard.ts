import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { go } from '#app/drive/operate.ts';
import { distanceM } from '#app/geometry/frames.ts';
import { missionSchema } from '#app/mission/mission.ts';
import { scratchFolder } from '#planner-worker/testing/writeTiff.ts';
import { loadController } from '#simulator/controller/controller.ts';
import { preflight, setOff } from '../driveMission.ts';
import { lockstep } from './lockstep.ts';

export const controller = await loadController('blind');

/** Easy to walk, with enough shape to correct drift by. */
export const hummocks = (x, y) => 0.05 * Math.sin(1.3 * x + 0.4 * y) * Math.cos(1.1 * y);
export const LEVEL: (x: number, y: number) => number = () => 0;

/** A DEM, by default of 12 x 8 m, with its south-west corner at 0,0. */
export function writeYard(heightOf = hummocks, cellM = 0.1, sidesM = [12, 8]) {
  const [width, height] = sidesM.map((sideM) => Math.round(sideM / cellM));
  const rows = Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) =>
      (100 + heightOf((column + 0.5) * cellM, (height - row - 0.5) * cellM)).toFixed(4),
    ).join(' '),
  );
  const path = join(scratchFolder(), 'yard.asc');
  const header = [`ncols ${width}`, `nrows ${height}`, 'xllcorner 0', 'yllcorner 0', `cellsize ${cellM}`];
  writeFileSync(path, [...header, ...rows].join('\n'));
  return path;
}

/** From 2,4 to 8,4, unless `fields` say otherwise. */
export function yardMission(path, { goals = [[8, 4]], ...fields } = {}) {
  return missionSchema.parse({
    terrain: { kind: 'file', path },
    pack: 'geometric',
    start: { x: 2, y: 4 },
    goals: goals.map(([x, y, own]) => Object.assign({ x, y }, own)),
    ...fields,
  });
}

/** An emulated robot in the yard, in lockstep, with the pre-flight checks run. `world` is for the emulator. */
export async function inYard({
  ground = hummocks,
  cellM = 0.1,
  sidesM = [12, 8],
  world = {},
  link = {},
  ...fields
} = {}) {
  const mission = yardMission(writeYard(ground, cellM, sidesM), fields);
  const told = { events: [], frames: [], sightings: [], decisions: [], wire: [] };
  const onMessage = (topic, message) => told.wire.push({ topic, message });
  const rig = await lockstep(
    mission,
    { controller, onMessage, ...world },
    {
      driveEvent: (event) => told.events.push(event),
      driveFrame: (frame) => told.frames.push(frame),
      driveSighting: (sighting) => told.sightings.push(sighting),
      driveDecision: (index, decision) => (told.decisions[index] = decision),
    },
  );
  const { clock, desk, emulator } = rig;
  const logPath = join(scratchFolder(), 'run.mcap');
  onTestFinished(() => rig.close());
  const checked = await clock.finish(
    preflight(desk, { ...rig.errand, link: { ...rig.errand.link, ...link }, settings: { logPath } }),
  );
  const pose = () => emulator.truth().pose;

  return {
    ...rig,
    ...told,
    mission,
    logPath,
    pose,
    finish: (work) => clock.finish(work),
    check: (name) => desk.status.checks.find((check) => check.name === name),
    awayM: (xM, yM) => distanceM(pose(), { xM, yM }),
    setOff: () => clock.finish(setOff(desk, desk.status ?? checked)),
    resume: () => clock.finish(go(desk.link, desk.planner)),
    async until(condition) {
      if (await clock.advance(150, condition)) return;
      throw new Error(`It never came to pass. ${told.events.map(({ message }) => message).join(' ')}`);
    },
    /** Until it has arrived or stopped. */
    async settle() {
      await clock.advance(150, () => ['paused', 'ended'].includes(desk.status.phase));
      return desk.status;
    },
    /** How far the robot goes in the next seconds. */
    async travelM(seconds) {
      const before = pose();
      await clock.advance(seconds);
      return distanceM(before, pose());
    },
  };
}

/** The same, at full stride. */
export async function midStride(options = {}) {
  const yard = await inYard(options);
  await yard.setOff();
  await yard.until(() => yard.awayM(2, 4) > 1.2);
  return yard;
}
