import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import proj4 from 'proj4';
import { storeMission } from '#app/mission/restoreMission.ts';
import { writeTiff } from '#planner-worker/testing/writeTiff.ts';
import { test } from './fixtures.ts';
import { Footfall } from './Footfall.ts';

const [WEST, SOUTH] = [512_000, 4_100_000];
const tuple = ([x, y]: number[]) => proj4('EPSG:32612', 'WGS84', [WEST + x, SOUTH + y]).join(',');
const PIT = [
  [5, 0],
  [6, 0],
  [6, 5],
  [5, 5],
  [5, 0],
]
  .map(tuple)
  .join(' ');
const KML = `<kml><Document>
  <Placemark><name>Start</name><Point><coordinates>${tuple([2, 2])}</coordinates></Point></Placemark>
  <Placemark><name>=Mast</name><Point><coordinates>${tuple([9, 2])}</coordinates></Point></Placemark>
  <Placemark><name>Pit</name><LinearRing><coordinates>${PIT}</coordinates></LinearRing></Placemark>
</Document></kml>`;

test('takes files from a double click, and exports the plan and a layer', async ({ launch }, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  const path = writeTiff(
    { width: 120, height: 80, corner: [WEST, SOUTH + 8], epsg: 32612 },
    info.outputPath('yard.tif'),
  );
  const mission = { name: 'Yard', terrain: { kind: 'file', path }, pack: 'geometric' };
  writeFileSync(info.outputPath('yard.footfall'), JSON.stringify(storeMission(mission)));
  writeFileSync(info.outputPath('places.kml'), KML);
  const app = await launch(info.outputPath('yard.footfall'));
  const { page } = app;
  await expect(app.field('Mission name')).toHaveValue('Yard');

  await test.step('a second instance hands its file to the first, which asks what its outline is', async () => {
    const electron = await app.electron.evaluate(() => process.execPath);
    execFileSync(electron, Footfall.commandLine(info.outputDir, 'places.kml'), {
      cwd: info.outputDir,
      stdio: 'ignore',
      timeout: 90_000,
    });
    await expect(page.getByRole('dialog')).toContainText('what kind of zone placemark 3 ("Pit") is');
    await page.getByRole('dialog').getByRole('button', { name: 'Keep-out' }).click();
    await expect(page.getByRole('dialog')).toContainText('holds the start, 1 goal, 1 keep-out zone');
    await app.button('Import').click();
    // Straight on it would be 7 m.
    expect(await app.planned()).toMatch(/Length\s+1\d\.\d m/);
  });

  await test.step('each export is written, and none replaces the DEM', async () => {
    await app.chooseCommand('File', 'Export…');
    const dialog = page.getByRole('dialog', { name: 'Export' });
    const exportAs = async (name: string, file: string) => {
      await dialog.getByRole('radio', { name, exact: true }).check();
      await app.chooseFile('Export…', info.outputPath(file));
      return dialog.getByRole('status');
    };
    await expect(await exportAs('CSV', 'route')).toContainText(/Wrote .*route\.csv/);
    expect(readFileSync(info.outputPath('route.csv'), 'utf8')).toContain("goal,'=Mast,512009,4100002,");
    await expect(await exportAs('Time', 'yard.tif')).toContainText('would overwrite an input');
    await expect(await exportAs('Time', 'time.tif')).toContainText('Wrote');
    await app.button('Close').click();
  });

  await test.step('the import is one step to undo', async () => {
    await app.chooseCommand('Edit', 'Undo');
    await expect(page.getByText('Click the terrain to place the start.')).toBeVisible();
  });
});
