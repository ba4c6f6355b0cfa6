import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { missionSchema } from '#app/mission/mission.ts';
import { box, refusalOf } from '../testing/builders.ts';
import { scratchFolder } from '../testing/writeTiff.ts';
import { readMissionFile, writeMissionFile } from './missionFile.ts';

const missionIn = (folder) =>
  missionSchema.parse({
    name: '<b>Crête "nord"</b>',
    terrain: { kind: 'file', path: join(folder, 'maps', 'site.tif') },
    start: { x: 367067.7600000001, y: 4064426.270000003, headingDeg: 12.5 },
    goals: [{ x: -113.17583333333333, y: 0.1 + 0.2 }],
    surfaces: [{ kind: 'file', path: join(folder, 'cover', 'dunes.geojson'), surface: 'sand' }],
    zones: [box('keep-out', 0, 0, 1, 1)],
    tuning: { lambda: 0.123456789 },
  });

test('a mission reopens exactly, also after its folder has moved', async () => {
  const [before, after] = ['before', 'after'].map((name) => join(scratchFolder(), name));
  await writeMissionFile(join(before, 'a.footfall'), missionIn(before));
  renameSync(before, after);
  expect(await readMissionFile(join(after, 'a.footfall'))).toEqual(missionIn(after));
});

test('a mission saved by a Windows editor reads the same', async () => {
  const folder = scratchFolder();
  const path = join(folder, 'a.footfall');
  await writeMissionFile(path, missionIn(folder));
  writeFileSync(
    path,
    `\uFEFF${readFileSync(path, 'utf8').replaceAll('\n', '\r\n').replace('maps/', 'maps\\\\')}`,
  );
  expect(await readMissionFile(path)).toEqual(missionIn(folder));
});

test('a failed save says why and leaves nothing behind', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'a.footfall'));
  expect((await refusalOf(writeMissionFile(join(folder, 'a.footfall'), missionIn(folder)))).message).toMatch(
    /is a folder/,
  );
  await expect.poll(() => readdirSync(folder)).toEqual(['a.footfall']);
});

const HEAD = '"format":"footfall-mission","terrain":{"kind":"sample","id":"a"}';

test.each([
  [`{${HEAD},"version":2}`, 'newer-version', /version 2/],
  [`{${HEAD},"version":1`, 'invalid-mission', /not valid JSON/],
  ['{"type":"FeatureCollection"}', 'invalid-mission', /not a Footfall mission/],
  [`{${HEAD},"version":1,"goals":[{"x":1,"y":"2"}]}`, 'invalid-mission', /goals\[0\]\.y/],
  [`{${HEAD},"version":1,"zone":[]}`, 'invalid-mission', /"zone"/],
])('%s is refused', async (text, reason, message) => {
  const path = join(scratchFolder(), 'a.footfall');
  writeFileSync(path, text);
  expect(await refusalOf(readMissionFile(path))).toMatchObject({
    reason,
    message: expect.stringMatching(message),
  });
});

test('a mission whose DEM has changed is refused, and one whose DEM was only copied is not', async () => {
  const folder = scratchFolder();
  const [path, mission] = [join(folder, 'a.footfall'), missionIn(folder)];
  mkdirSync(join(folder, 'maps'));
  writeFileSync(mission.terrain.path, 'heights');
  await writeMissionFile(path, mission);
  writeFileSync(mission.terrain.path, 'heights');
  expect(await readMissionFile(path)).toEqual(mission);
  writeFileSync(mission.terrain.path, 'heighTs');
  expect((await refusalOf(readMissionFile(path))).message).toContain('has changed');
});

// A limit on the size of files cuts a write short just as a disk does that fills up halfway through it.
test.skipIf(process.platform === 'win32')('a save that runs out of room leaves the old file whole', () => {
  const path = join(scratchFolder(), 'a.footfall');
  writeFileSync(path, 'old');
  const save = `import { writeWhole } from '#simulator/node/files.ts';
    process.removeAllListeners('SIGXFSZ').on('SIGXFSZ', () => {});
    await writeWhole(process.argv[1], 'x'.repeat(2e6)).catch(({ message }) => console.log(message));`;
  const node = [process.execPath, '--import', 'tsx', '--input-type=module', '-e', save, path];
  const said = execFileSync('sh', ['-c', 'ulimit -f 1000; exec "$@"', 'sh', ...node], { encoding: 'utf8' });
  expect(said).toContain('no file that large. Nothing was changed.');
  expect(readFileSync(path, 'utf8')).toBe('old');
});
