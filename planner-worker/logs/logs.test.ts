import { readFileSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { McapIndexedReader } from '@mcap/core';
import { FileHandleReadable } from '@mcap/nodejs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { STANDSTILL } from '#app/robot/robot.ts';
import { planOn, refusalOf, setUp, terrainOf } from '../testing/builders.ts';
import { scratchFolder } from '../testing/writeTiff.ts';
import { exportCsv, logAsCsv } from './exportCsv.ts';
import { listLogs, newLogPath } from './logFolder.ts';
import { LogWriter } from './LogWriter.ts';
import { readLog } from './readLog.ts';

const terrain = terrainOf(8, 6, (x, y) => (Math.hypot(x - 4, y - 4.5) < 1 ? 0.12 : 0));
const settings = { start: [1, 2], goals: [[7, 2]] };
const { scene, plan, decisions } = await planOn(terrain, settings);
const briefing = {
  timeS: 100,
  mission: (await setUp(terrain, settings)).mission,
  pack: scene.pack.card,
  frame: { origin: { x: 500_000, y: 4_000_000 }, metresPerUnit: { x: 1, y: 1 }, datumM: 30 },
  route: plan.route,
};
const frames = Array.from({ length: 60 }, (_, step) => ({
  command: { ...STANDSTILL, leftMps: -0.25 },
  goalIndex: 0,
  decisionIndex: 0,
  mode: 'walking',
  robot: {
    timeS: 100 + step / 10,
    pose: { xM: 1 + step / 10, yM: 2, yawRad: Math.PI / 2 },
    zM: 0.3,
    pitchRad: 0,
    rollRad: 0,
    velocity: STANDSTILL,
    jointsRad: Array(12).fill(0.5),
    energyJ: 15 * step,
    nonFootContact: false,
  },
}));
const event = { timeS: 100.05, severity: 'alarm', message: '=cmd|"x", déjà' };
const vitals = {
  timeS: 100.1,
  batteryPercent: 80,
  powerW: null,
  hottestMotorC: 41,
  poseAgeS: 0,
  uncertaintyM: 0.1,
};
const summary = {
  outcome: 'arrived',
  timeS: 6,
  lengthM: 6,
  energyJ: 900,
  nonFootContact: false,
  end: { xM: 7, yM: 2 },
};

async function writeLog(path = join(scratchFolder(), 'run.mcap')) {
  const log = await LogWriter.create(path, briefing);
  log.add('decision', decisions[0]);
  log.add('event', event);
  log.add('vitals', vitals);
  for (const frame of frames) log.add('frame', frame);
  log.add('summary', summary);
  await log.close();
  return path;
}

test('a log gives back all that went in, unconnected levels included', async () => {
  expect(decisions[0].candidates.some(({ remaining }) => remaining?.low.costS === Infinity)).toBe(true);
  expect(await readLog(await writeLog())).toEqual({
    startedAt: expect.stringMatching(/^\d{4}-.*Z$/),
    briefings: [briefing],
    frames,
    decisions: [decisions[0]],
    events: [event],
    vitals: [vitals],
    summary,
    isCutOff: false,
  });
});

test("other tools find an index, and the pose under Foxglove's schema", async () => {
  const file = await open(await writeLog());
  onTestFinished(() => file.close());
  const reader = await McapIndexedReader.Initialize({ readable: new FileHandleReadable(file) });
  const schemas = [...reader.schemasById.values()];
  expect(schemas.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      'foxglove.PoseInFrame',
      'foxglove.PosesInFrame',
      'foxglove.JointStates',
      'foxglove.Log',
    ]),
  );
  const ours = schemas.filter(({ name }) => name.startsWith('footfall.'));
  expect(ours.map(({ data }) => Buffer.from(data).toString()).join()).not.toMatch(/anyOf|"null"|\$ref/);

  const poses = [];
  for await (const message of reader.readMessages({ topics: ['/pose'] })) poses.push(message);
  expect(poses.at(-1).logTime - poses[0].logTime).toBe(5_900_000_000n);
  const { orientation } = JSON.parse(Buffer.from(poses[0].data).toString()).pose;
  expect([orientation.z, orientation.w]).toEqual([
    expect.closeTo(Math.SQRT1_2),
    expect.closeTo(Math.SQRT1_2),
  ]);
});

test('a live log is on the disk as it goes, without being closed', async () => {
  const log = await LogWriter.create(join(scratchFolder(), 'run.mcap'), briefing);
  for (const frame of frames) log.add('frame', frame);
  await expect
    .poll(async () => (await readLog(log.path)).frames.length, { timeout: 60_000 })
    .toBeGreaterThanOrEqual(58);
  expect(await readLog(log.path)).toMatchObject({ isCutOff: true, summary: null });
  await log.close();
});

test.each([0, 4096])(
  'a log cut off anywhere, then padded with %i zeros, opens as far as it goes',
  async (padding) => {
    const path = await writeLog();
    const whole = readFileSync(path);
    const counts = [];
    for (let share = 0.5; share < 1; share += 0.037) {
      writeFileSync(
        path,
        Buffer.concat([whole.subarray(0, Math.floor(share * whole.length)), Buffer.alloc(padding)]),
      );
      const log = await readLog(path);
      expect(log.isCutOff).toBe(true);
      expect(log.frames).toEqual(frames.slice(0, log.frames.length));
      counts.push(log.frames.length);
    }
    expect(new Set(counts).size).toBeGreaterThan(5);
  },
);

test('other files and newer logs are refused by name', async () => {
  const path = await writeLog();
  writeFileSync(
    path,
    readFileSync(path, 'latin1').replace('version\x01\0\0\x001', 'version\x01\0\0\x002'),
    'latin1',
  );
  expect((await refusalOf(readLog(path))).reason).toBe('newer-version');
  writeFileSync(path, 'time,x,y\n');
  expect((await refusalOf(readLog(path))).message).toBe('run.mcap is not a log that Footfall wrote.');
});

test('a log never replaces a file', async () => {
  const path = await writeLog();
  const before = readFileSync(path);
  expect((await refusalOf(writeLog(path))).reason).toBe('file-unwritable');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("a mission's name cannot lead its log out of the folder", async () => {
  const folder = join(scratchFolder(), 'logs');
  vi.stubEnv('FOOTFALL_LOGS', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await listLogs()).toEqual([]);
  const path = await writeLog(newLogPath('live', '../../Größe: 1'));
  expect([dirname(path), basename(path).slice(16)]).toEqual([folder, '-live-Größe-1.mcap']);
  await writeLog(newLogPath('live', '../../Größe: 1'));
  expect(await listLogs()).toHaveLength(2);
});

test("the table is in the DEM's coordinates, and its text stays text", async () => {
  const log = await readLog(await writeLog());
  const lines = logAsCsv(log).trimEnd().split('\n');
  expect(lines).toHaveLength(61);
  expect(lines[0]).toMatch(/^\ufefftime_s,x,y,trunk_elevation_m,heading_deg,/);
  expect(lines[2]).toBe(
    `0.1,500001.1,4000002,30.3,90,0,0,0,0,0,0,-0.25,0,15,1,walking,80,,41,0,0.1,"'=cmd|""x"", déjà"`,
  );

  const path = join(scratchFolder(), 'run.csv');
  expect([await exportCsv(log, path, 'keep-existing'), await exportCsv(log, path, 'keep-existing')]).toEqual([
    'saved',
    'exists',
  ]);
  expect((await refusalOf(exportCsv(log, `${path}.tif`, 'replace'))).reason).toBe('invalid-input');
});
