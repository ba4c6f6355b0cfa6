import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { missionSchema } from '#app/mission/mission.ts';
import { scratchFolder } from '#planner-worker/testing/writeTiff.ts';
import { Drafts } from './Drafts.ts';

const mission = missionSchema.parse({ name: 'Rim', terrain: { kind: 'sample', id: 'test' } });

test('a draft is offered once its page has gone, until it is deleted', async () => {
  const [folder, id] = [join(scratchFolder(), 'autosave'), randomUUID()];
  const [first, second] = [new Drafts(folder), new Drafts(folder)];
  expect(await second.findOrphans()).toEqual([]);
  await first.keep(id, { mission, path: null });
  expect(await second.findOrphans()).toEqual([]);
  first.release();
  writeFileSync(join(folder, `${randomUUID()}.json`), '{"cut off');
  expect(await second.findOrphans()).toMatchObject([{ id, mission, path: null, isUnsaved: true }]);
  await second.keep(id, null);
  second.release();
  expect(await first.findOrphans()).toEqual([]);
});

test('another process’s draft is offered only once that process has ended', async () => {
  const [folder, id] = [scratchFolder(), randomUUID()];
  const drafts = new Drafts(folder);
  await drafts.keep(id, { mission, path: null });
  const file = join(folder, `${id}.json`);
  const giveTo = (pid) =>
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), pid }));
  giveTo(process.ppid);
  expect(await drafts.findOrphans()).toEqual([]);
  utimesSync(file, 1, 1);
  expect(await drafts.findOrphans()).toHaveLength(1);
  giveTo(spawnSync(process.execPath, ['--version']).pid);
  expect(await drafts.findOrphans()).toHaveLength(1);
});

test('a draft is not saved over a file that is newer than it', async () => {
  const folder = scratchFolder();
  const [drafts, path] = [new Drafts(folder), join(folder, 'rim.footfall')];
  writeFileSync(path, '');
  utimesSync(path, 1, 1);
  await drafts.keep(randomUUID(), { mission, path });
  drafts.release();
  expect(await drafts.findOrphans()).toMatchObject([{ path }]);
  utimesSync(path, 4e9, 4e9);
  expect(await drafts.findOrphans()).toMatchObject([{ path: null }]);
});
