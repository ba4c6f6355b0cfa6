import { expect, test } from 'vitest';
import { missionSchema } from '#app/mission/mission.ts';
import { writeFiles } from '#planner-worker/dem/testing/demFiles.ts';
import { asciiGrid } from '#planner-worker/dem/testing/writeFormats.ts';
import { taskCaveats, withCaveats } from './caveats.ts';

const ROWS = [
  [1, 2],
  [3, 4],
];
const taskOn = (path) => ({
  kind: 'file',
  mission: missionSchema.parse({ terrain: { kind: 'file', path } }),
});

test("each DEM's assumptions, coarseness and gravity are told once, to people and to scripts", async () => {
  const path = writeFiles({ 'a.asc': asciiGrid(ROWS), 'a.prj': '+proj=eqc +a=3396190 +b=3396190' });
  const [report, ...others] = await taskCaveats([taskOn(path), taskOn(path)], 'geometric');
  expect(others).toEqual([]);
  expect(report.json).toEqual({
    name: 'a.asc',
    unresolved: true,
    assumptions: ['heights are metres'],
    body: { name: 'Mars', gravityMps2: 3.71 },
    gravityWarning: expect.stringMatching(/geometric.*9\.81.*Mars/),
  });
  expect(report.text).toMatch(/unresolved.*\nAssumed +heights are metres.*--z-scale.*\nGravity .*Mars/);
});

test('a report on ground that needs no caveat gains no line', () => {
  expect(
    withCaveats({ json: {}, text: 'Route' }, { terrain: {}, pack: { card: { gravityMps2: 9.81 } } }),
  ).toEqual({
    json: { assumptions: [], body: null, gravityWarning: null },
    text: 'Route',
  });
});
