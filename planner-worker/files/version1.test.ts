import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readLog } from '../logs/readLog.ts';
import { loadPack } from '../packs/loadPack.ts';
import { Pipeline } from '../planning/Pipeline.ts';
import { planMission } from '../planning/planMission.ts';
import { refusalOf } from '../testing/builders.ts';
import { scratchFolder } from '../testing/writeTiff.ts';
import { readMissionFile } from './missionFile.ts';

/** Written by the first Footfall to have these formats. They stand for users' files, so never write them anew. */
const FOLDER = join(import.meta.dirname, 'testing', 'version1');

test('a mission of version 1 opens whole, and plans with its pack of version 1', async () => {
  const path = join(FOLDER, 'yard.footfall');
  const stored = JSON.parse(readFileSync(path, 'utf8'));
  const mission = await readMissionFile(path);
  expect({ ...mission, format: stored.format, version: 1 }).toMatchObject({
    ...stored,
    terrain: { path: join(FOLDER, 'yard.asc') },
    pack: join(FOLDER, 'pack'),
    returnsToStart: false,
  });

  const [pipeline, job] = [new Pipeline(), { timingsMs: {} }];
  const scene = await pipeline.missionScene(job, mission);
  const { plan } = await planMission(pipeline, job, scene, mission);
  expect(scene.pack.card.name).toBe('fixture');
  expect(plan.route.at(-1)).toMatchObject({ xM: 5, yM: 3 });
  expect(plan.timeS).toBeGreaterThan((1.5 * plan.lengthM) / 0.8);
});

test('a log of version 1 opens whole', async () => {
  const log = await readLog(join(FOLDER, 'run.mcap'));
  expect(log).toMatchObject({
    isCutOff: false,
    summary: { outcome: 'arrived' },
    briefings: [{ mission: { name: 'Crater field', goals: [{ x: 4.2, y: 7.5 }] } }],
  });
  expect([log.frames.length, log.decisions.length]).toEqual([5, 1]);
});

test.each([
  ['yard.footfall', '"version": 1', 'footfall-mission', readMissionFile],
  ['pack/manifest.json', '"version": 1', 'footfall-pack', loadPack],
  ['run.mcap', 'version\x01\0\0\x001', 'footfall-log', readLog],
])('%s of a newer version is refused by name', async (name, stamp, format, open) => {
  const folder = scratchFolder();
  cpSync(FOLDER, folder, { recursive: true });
  const path = join(folder, name);
  writeFileSync(path, readFileSync(path, 'latin1').replace(stamp, stamp.replace(/1$/, '9')), 'latin1');
  expect(await refusalOf(open(path))).toMatchObject({
    reason: 'newer-version',
    message: expect.stringContaining(`${name.split('/').at(-1)} is ${format} version 9`),
  });
});
