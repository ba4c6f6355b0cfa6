import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { missionSchema } from '#app/mission/mission.ts';
import { writeMissionFile } from '#planner-worker/files/missionFile.ts';
import { readLog } from '#planner-worker/logs/readLog.ts';
import { writeTiff } from '#planner-worker/testing/writeTiff.ts';
import { footfall, THROUGH_NPM } from './testing/footfall.ts';

/** 12 x 8 m around the origin, rising eastwards from 100 m. */
const siteFolder = () =>
  dirname(
    writeTiff({
      width: 60,
      height: 40,
      cell: 0.2,
      corner: [-6, 4],
      sampleAt: (column) => 100 + 0.02 * column,
    }),
  );
const TRIP = ['dem.tif', '--start', '-5,-3', '--goal', '5,3', '-4.5,2'];

test('inspect gives the source grid and its probes', () => {
  expect(
    footfall(
      ['inspect', 'dem.tif', '--probe', '-5.9,0', '--probe', '5.9, -3.9', '--json'],
      siteFolder(),
      THROUGH_NPM,
    ).json,
  ).toMatchObject({
    width: 60,
    height: 40,
    cellSizeM: { x: 0.2, y: 0.2 },
    elevationM: { min: 100, max: expect.closeTo(101.18) },
    noDataCells: 0,
    probes: [{ x: -5.9, y: 0, elevationM: 100 }, { elevationM: expect.closeTo(101.18) }],
  });
});

test("plan gives a route in the DEM's coordinates, and the same from a mission file", async () => {
  const folder = siteFolder();
  const { json, status } = footfall(
    ['plan', ...TRIP, '--lambda', '2', '--out', 'plan.json', '--json'],
    folder,
  );
  expect(status).toBe(0);
  expect(json).toMatchObject({
    status: 'planned',
    admission: 'low',
    unresolvedM: 0,
    timingsMs: { fields: expect.any(Number) },
  });
  expect(json.route[0]).toEqual([-5, -3, expect.closeTo(100.09)]);
  expect(json.route.at(-1)).toEqual([-4.5, 2, expect.closeTo(100.14)]);
  expect(json.lengthM).toSatisfy((lengthM) => lengthM > 21.2 && lengthM < 22);
  expect(json.arrivalProbability).toSatisfy((chance) => chance > 0.95 && chance < 1);
  expect(JSON.parse(readFileSync(join(folder, 'plan.json'), 'utf8'))).toEqual(json);

  const terrain = { kind: 'file', path: join(folder, 'dem.tif') };
  const waypoints = {
    start: { x: -5, y: -3 },
    goals: [
      { x: 5, y: 3 },
      { x: -4.5, y: 2 },
    ],
  };
  await writeMissionFile(
    join(folder, 'a.footfall'),
    missionSchema.parse({ terrain, ...waypoints, tuning: { lambda: 2 } }),
  );
  expect(footfall(['plan', join(folder, 'a.footfall'), '--json']).json).toEqual({
    ...json,
    timingsMs: expect.anything(),
  });
});

test('frontier gives points by rising λ', () => {
  const { points } = footfall(['frontier', 'sample:crater-field', '--base', 'length', '--json']).json;
  const lambdas = points.map(({ lambda }) => lambda);
  expect(lambdas.length).toBeGreaterThan(2);
  expect(lambdas).toEqual(lambdas.toSorted((a, b) => a - b));
  expect(Object.keys(points[0])).toEqual(['lambda', 'lengthM', 'timeS', 'energyJ']);
});

test.each([
  [['--goal', '50,0'], 'off-map', /Goal 3 \(50,0\) is off the map/],
  [['--goal', '1,5,2,5'], 'invalid-input', /Expected X,Y/],
  [['--lambda', '-1'], 'invalid-input', /lambda/],
  [['--pack', 'wheels'], 'invalid-input', /geometric/],
  [['--out', './dem.tif'], 'invalid-input', /overwrite an input/],
])('plan with %j exits 1 with a refusal', (extra, reason, message) => {
  expect(footfall(['plan', ...TRIP, ...extra, '--json'], siteFolder())).toMatchObject({
    status: 1,
    json: { status: 'refused', reason, message: expect.stringMatching(message) },
  });
});

test('without --json, a refusal is one sentence on standard error', () => {
  expect(footfall(['plan', 'dem.tif'], siteFolder())).toMatchObject({
    status: 1,
    stdout: '',
    stderr: 'There is no start. Give one with --start X,Y.\n',
  });
});

test('simulate walks the mission, and logs its first run', async () => {
  const folder = siteFolder();
  const trip = ['dem.tif', '--start', '-5,-3', '--goal', '-1,0'];
  const { runs } = footfall(['simulate', ...trip, '--runs', '2', '--log', 'run.mcap', '--json'], folder).json;
  const arrival = { outcome: 'arrived', lengthM: expect.closeTo(4.7, 0), nonFootContact: false };
  expect(runs).toMatchObject([
    { seed: 1, ...arrival },
    { seed: 2, ...arrival },
  ]);
  expect(Math.hypot(runs[0].end.x + 1, runs[0].end.y)).toBeLessThanOrEqual(0.35);
  expect((await readLog(join(folder, 'run.mcap'))).summary.energyJ).toBe(runs[0].energyJ);
});

test("evaluate finds a task's DEM beside its file, and ends an episode by its corridor", () => {
  const path = join(siteFolder(), 'tasks.json');
  const task = { dem: 'dem.tif', start: [-5, 0], goal: [-1, 0], corridor_m: 4 };
  writeFileSync(path, JSON.stringify([task, { ...task, corridor_m: 0.4 }]));
  const { json } = footfall(['evaluate', path, '--navigator', 'straight', '--seeds', '2', '--json']);
  expect(json).toMatchObject({ episodes: 4, arrived: 2, outcomes: { arrived: 2, timeout: 2 } });
  expect(json.meanTimeS).toBeCloseTo((json.runs[0].timeS + json.runs[1].timeS) / 2);
  expect(json.runs[2].timeS).toBeCloseTo(1.5, 0);

  writeFileSync(path, JSON.stringify([task, { ...task, goal: [40, 0] }]));
  expect(footfall(['evaluate', path, '--json']).json.message).toMatch(/^In task 2: Goal 1 .* is off the map/);
});

test('simulate walks on the surfaces that it is given, and its log says which', async () => {
  const folder = siteFolder();
  writeTiff({ width: 3, height: 2, cell: 4, corner: [-6, 4], sampleAt: () => 60 }, join(folder, 'cover.tif'));
  const trip = ['dem.tif', '--start', '-4,0', '--goal', '0,0', '--pack', 'geometric', '--json'];
  const surfaces = ['--surfaces', 'cover.tif', '--surface-classes', '60=Sand'];
  const [run] = footfall(['simulate', ...trip, ...surfaces, '--log', 'run.mcap'], folder).json.runs;
  // This slope takes about 270 J/m where it is firm.
  expect(run.energyJ / run.lengthM).toBeGreaterThan(370);
  const [{ mission, surfacesSha256 }] = (await readLog(join(folder, 'run.mcap'))).briefings;
  expect(mission.surfaces).toMatchObject([{ kind: 'file', classes: { 60: 'sand' } }]);
  expect(surfacesSha256).toHaveLength(64);
});
