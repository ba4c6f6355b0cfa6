import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { missionSchema } from '#app/mission/mission.ts';
import { openDem } from '../dem/openDem.ts';
import { readGeoTiff } from '../dem/readers/readGeoTiff.ts';
import { writeTiff } from '../testing/writeTiff.ts';
import { createPlanner } from './createPlanner.ts';

const [WEST, NORTH] = [512_000, 4_100_006];
const planner = createPlanner(new Proxy({}, { get: () => () => undefined }));
const { calls } = planner;
afterAll(() => planner.dispose());

/** 8 by 6 m, with no data in its north-west corner. */
function site({ cell = 0.1, ...rest } = {}) {
  const [width, height] = [8 / cell, 6 / cell];
  const sampleAt = (column, row) => (column < 2 / cell && row < 1 / cell ? NaN : 0);
  const path = writeTiff({ width, height, cell, corner: [WEST, NORTH], epsg: 32612, sampleAt });
  const mission = missionSchema.parse({
    terrain: { kind: 'file', path },
    pack: 'geometric',
    start: { x: WEST + 1.5, y: NORTH - 4 },
    goals: [{ x: WEST + 6.5, y: NORTH - 4 }],
    ...rest,
  });
  return { mission, path, beside: (name) => join(dirname(path), name) };
}

describe('a layer', () => {
  const RISK = { kind: 'risk', heading: 'worst' };
  const TIME = { kind: 'route-time', admission: 'high', goalIndex: 0 };

  test('lies on its DEM, and holds seconds where a way leads', async () => {
    const { mission, path, beside } = site();
    expect(await calls.exportLayer(mission, TIME, beside('time.tif'), 'replace')).toEqual({
      status: 'ok',
      value: 'saved',
    });
    const [dem, layer] = await Promise.all(
      [path, beside('time.tif')].map((file) => openDem({ kind: 'file', path: file, zScale: 1 })),
    );
    expect(layer).toMatchObject({
      crs: dem.crs,
      affine: { corner: { x: WEST, y: expect.closeTo(NORTH, 2) } },
    });
    const timesS = await layer.readElevationsM();
    expect(timesS[5 * layer.width + 10]).toBeNaN();
    expect(timesS[40 * layer.width + 15] / (await calls.plan(mission)).value.timeS).toBeCloseTo(1, 0);
  });

  test('never gives unresolved ground the code of low risk', async () => {
    const codeAtCentre = async (cell) => {
      const { mission, beside } = site({ cell });
      await calls.exportLayer(mission, RISK, beside('risk.tif'), 'replace');
      return (
        await (
          await readGeoTiff(beside('risk.tif'), 'classes')
        ).read({ column: 40, row: 30, width: 1, height: 1 })
      )[0];
    };
    expect([await codeAtCentre(0.1), await codeAtCentre(0.5)]).toEqual([1, 11]);
  });

  test.skipIf(spawnSync('gdalinfo', ['--version']).error)(
    'is placed and named for GDAL too (needs gdal-bin)',
    async () => {
      const { mission, beside } = site();
      await calls.exportLayer(mission, RISK, beside('risk.tif'), 'replace');
      const gdal = (tool, ...args) => execFileSync(tool, args, { encoding: 'utf8' }).trim();
      expect(gdal('gdalinfo', beside('risk.tif'))).toMatch(
        /ID\["EPSG",32612\]\][^]*CLASS_09=Closed: no data/,
      );
      const codeAt = (x, y) =>
        gdal('gdallocationinfo', '-valonly', '-geoloc', beside('risk.tif'), `${WEST + x}`, `${NORTH - y}`);
      expect([codeAt(1, 0.5), codeAt(4, 3)]).toEqual(['9', '1']);
    },
  );

  test('replaces neither its DEM nor, unasked, any other file', async () => {
    const { mission, path, beside } = site();
    const before = readFileSync(path);
    expect((await calls.exportLayer(mission, RISK, path, 'replace')).message).toMatch(/overwrite an input/);
    expect(readFileSync(path).equals(before)).toBe(true);
    writeFileSync(beside('old.tif'), 'old');
    expect((await calls.exportLayer(mission, RISK, beside('old.tif'), 'keep-existing')).value).toBe('exists');
    expect((await calls.exportLayer(mission, RISK, beside('notes.txt'), 'replace')).message).toMatch(
      /must end in .tif/,
    );
  });
});

describe('a briefing', () => {
  test('warns of what matters, and keeps names as text', async () => {
    const name = '<script>alert(1)</script>';
    const goals = [{ x: WEST + 6.5, y: NORTH - 4, name }];
    const { mission, beside } = site({ cell: 0.5, name, goals, battery: { chargePercent: 20.2 } });
    const run = { seed: 1, nonFootContact: false, lengthM: 5, timeS: 9, energyJ: 900, end: { xM: 3, yM: 2 } };
    const rehearsed = {
      controller: 'blind',
      runs: ['arrived', 'stuck'].map((outcome) => ({ ...run, outcome })),
    };
    await calls.exportPlan(mission, { format: 'briefing', rehearsed }, beside('a.html'), 'replace');
    const page = readFileSync(beside('a.html'), 'utf8');
    expect(page).toMatch(/short of its 20 % reserve.*point of no return.*1 of 2 rehearsals.*is unresolved/);
    expect(page).toContain('<h1>&lt;script&gt;alert(1)');
    expect(page.replace(/data:[^"]*/g, '')).not.toMatch(/<script|NaN|Infinity|undefined|https?:/);
  });

  test('is refused as its plan is, and leaves no file', async () => {
    const { mission, beside } = site({ goals: [{ x: 0, y: 0 }] });
    expect(
      await calls.exportPlan(mission, { format: 'briefing' }, beside('a.html'), 'replace'),
    ).toMatchObject({ reason: 'off-map' });
    expect(existsSync(beside('a.html'))).toBe(false);
  });
});
