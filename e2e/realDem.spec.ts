import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { encode } from 'fast-png';
import { mapToDem } from '#app/geometry/frames.ts';
import { hasShared, NO_SHARED, sharedPath } from '#app/testing/sharedFiles.ts';
import { ROOT } from '#main/launch/bundlePage.ts';
import { test } from './fixtures.ts';

test.skip(!hasShared, NO_SHARED);

test(
  'plans across the Mars yard by clicks, and the command line agrees',
  { tag: '@thorough' },
  async ({ launch }, info) => {
    const app = await launch();
    const { page } = app;
    await app.planned();
    await app.chooseFile('Open…', sharedPath('dem/terrain/erc_marsyard_2022.tif'));

    await expect(page.getByText('Click the terrain to place the start.')).toBeVisible();
    await app.clickGround(22.75, 3.45);
    await expect(page.getByText('Click the terrain to place a goal.')).toBeVisible();
    await app.clickGround(-4.45, 20.15);
    await app.planned();

    await test.step('the terrain shows risk classes, isochrones, candidates and the route', async () => {
      await expect(app.route).toBeVisible();
      await expect(page.getByRole('list', { name: 'Legend' })).toContainText(
        /High risk.*Isochrones every.*Candidates/,
      );
      for (const name of ['Isochrones', 'Candidates']) {
        await app.expectRedraw(() => page.getByRole('checkbox', { name }).click());
        await page.getByRole('checkbox', { name }).click();
        await app.planned();
      }
      for (const layer of ['Relief', 'Slope', 'Route time', 'Risk']) {
        await app.expectRedraw(() => page.getByRole('toolbar').getByText(layer, { exact: true }).click());
      }
    });

    await test.step('they follow the sliders', async () => {
      const before = await app.planned();
      await app.expectRedraw(() => app.dragSlider('High risk above', -35));
      await app.dragSlider('Energy weight λ', 120);
      expect(await app.planned()).not.toBe(before);
    });

    await test.step('a click on the frontier sets λ', async () => {
      await expect(app.region('Frontier')).toContainText('click to set λ');
      await page.getByRole('slider', { name: 'Frontier point' }).click({ position: { x: 1, y: 1 } });
      await expect(app.field('Energy weight λ value')).toHaveValue('0');
    });

    await test.step('footfall plan gives the same route for the saved mission', async () => {
      await app.planned();
      const path = info.outputPath('yard.footfall');
      await app.chooseFile('Save', path);
      await expect(page.getByText('Unsaved')).toBeHidden();
      const { start } = JSON.parse(readFileSync(path, 'utf8'));
      expect(Math.hypot(start.x - 22.75, start.y - 3.45)).toBeLessThan(0.3);

      // The whole route is not in the page's text, so it is read as it passes to the page.
      await page.evaluate(() =>
        window.footfallLink.on(({ message }) => {
          const { route, frame } = message.r?.value ?? {};
          Object.assign(window, route && { route }, frame && { frame });
        }),
      );
      const totals = await app.planned();
      await app.chooseFile('Open…', path);
      await page.waitForFunction(() => window.route);
      expect(await app.planned()).toBe(totals);
      const { route, frame } = await page.evaluate(() => ({ route: window.route, frame: window.frame }));

      const output = execFileSync(process.execPath, [join(ROOT, 'out/footfall.js'), 'plan', path, '--json']);
      const planned = JSON.parse(output.toString());
      expect(planned.route).toEqual(
        route.map((point) => {
          const { x, y } = mapToDem(frame, point);
          return [x, y, point.zM + frame.datumM].map((value) => expect.closeTo(value, 2));
        }),
      );
      expect(totals).toContain(`${planned.lengthM.toFixed(1)} m`);
    });
  },
);

test('opens a coarse DEM from the command line, and never calls it plain low risk', async ({ launch }) => {
  const app = await launch(sharedPath('dem/terrain/ames_roverscape_50cm.tif'));
  await app.type('Start position', '582729,86; 4141842,46');
  await app.type('Goal 1 position', 'N 4141903.96 E 582712.06');
  expect(await app.planned()).toMatch(/, unresolved[^]*Unresolved\s+\d+\.\d m/);
  await expect(app.page.getByRole('list', { name: 'Legend' })).toContainText('Low risk, unresolved');
  await app.page.getByRole('img', { name: 'along the route' }).hover();
  await expect(app.region('Profile')).toContainText('unresolved');
  await expect(app.page.getByRole('group', { name: 'Cursor read-out' })).toContainText('unresolved');
  await app.chooseMode('Rehearse');
  await expect(app.region('One run')).toContainText('crosses unresolved ground');
});

test('asks for the scale of a height map that gives none, and shows a lunar region', async ({
  launch,
}, info) => {
  const app = await launch(sharedPath('dem/formats/heightmap_16bit.png'));
  const dialog = app.page.getByRole('dialog', { name: 'Scale and units' });
  await expect(dialog.getByRole('img', { name: 'Shaded relief' })).toBeVisible();
  await app.type('Cell size', '0,2 m');
  await expect(dialog).toContainText('Extent51.4 m × 51.4 m');
  await expect(app.button('Open')).toBeDisabled();
  await app.type('Lowest to highest', '4');
  await expect(dialog).toContainText(/Steepest 1 %\d+° or more/);
  await app.button('Open').click();
  await expect(app.region('Terrain')).toContainText('Source cell0.2 m');

  await test.step('what custom settles is shown, and can be changed', async () => {
    await app.chooseFile('Open…', sharedPath('dem/terrain/colmenar_rocks_4cm.tif'));
    await expect(app.region('Terrain')).toContainText('heights are metres');
    await app.button('Check…').click();
    await dialog.getByRole('group', { name: 'Heights' }).getByRole('button', { name: 'Feet' }).click();
    await expect(app.field('Height of one unit')).toHaveValue('0.3048');
    await app.button('Apply').click();
    await expect(app.region('Terrain')).not.toContainText('heights are metres');
  });

  await test.step('the wheel zooms to the ground under the pointer, whose latitude is read out', async () => {
    await app.chooseFile('Save', info.outputPath('rocks.footfall'));
    await expect(app.page.getByText('Unsaved')).toBeHidden();
    await app.chooseFile('Open…', sharedPath('dem/terrain/moon_tranquillitatis_pit_2m.tif'));
    await expect(app.region('Pack')).toContainText('for 9.81 m/s², not the Moon');
    const { x, y, width, height } = (await app.map.boundingBox())!;
    const readOut = app.page.getByRole('group', { name: 'Cursor read-out' });
    const read = async () => {
      await app.page.mouse.move(Math.round(x + 0.35 * width), Math.round(y + 0.6 * height), { steps: 2 });
      return (await readOut.innerText()).split(',', 2).map(parseFloat);
    };
    const [east, north] = await read();
    await expect(readOut).toContainText(/8\.3\d{5}° N, 33\.2\d{5}° E/);
    await app.page.mouse.wheel(0, -2000);
    await expect(app.page.getByRole('img', { name: 'Scale bar' })).toHaveText(/^[12] m/);
    expect(await read()).toEqual([expect.closeTo(east, -0.5), expect.closeTo(north, -0.5)]);

    const photo = info.outputPath('photo.png');
    writeFileSync(photo, encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(200, 30, 30) }));
    writeFileSync(info.outputPath('photo.pgw'), [100, 0, 0, -100, east, north].join('\n'));
    await app.chooseFile('Open…', photo);
    await app.button('Drape it on this terrain').click();
    await expect(app.page.getByRole('list', { name: 'Legend' })).toContainText('Orthophoto');
    const path = info.outputPath('pit.footfall');
    await app.chooseFile('Save', path);
    await expect(app.page.getByText('Unsaved')).toBeHidden();
    expect(JSON.parse(readFileSync(path, 'utf8')).orthophoto).toBe('photo.png');
  });
});
