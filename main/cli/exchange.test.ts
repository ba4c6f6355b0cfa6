import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, writeTiff } from '#planner-worker/testing/writeTiff.ts';
import { footfall } from './testing/footfall.ts';

test('a mission is imported from a table, saved, and exported', () => {
  const folder = scratchFolder();
  writeTiff({ width: 80, height: 60 }, join(folder, 'yard.tif'));
  writeFileSync(join(folder, 'goals.csv'), 'Name;X;Y\nStart;2;3\nMast;6,5;3\n');
  const run = (line) => footfall([...line.split(' '), '--json'], folder).json;

  expect(run('import yard.tif goals.csv --pack geometric --out yard.footfall')).toMatchObject({
    start: { x: 2, y: 3 },
    goals: [{ name: 'Mast', x: 6.5 }],
  });
  expect(run('export yard.footfall --out route.yaml --nav2-frame dem')).toMatchObject({ format: 'nav2' });
  expect(readFileSync(join(folder, 'route.yaml'), 'utf8')).toContain('pose: [ 6.5, 3, 0 ]');
});
