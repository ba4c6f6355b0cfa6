import { mkdirSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './fixtures.ts';
import { centreOf } from './Footfall.ts';

test(
  'surfaces are painted and imported, and each gesture is one step to undo',
  { tag: '@thorough' },
  async ({ launch }, info) => {
    const app = await launch();
    const { page } = app;
    const readOut = page.getByRole('group', { name: 'Cursor read-out' });
    const original = await app.planned();
    await expect(app.button('Undo')).toBeDisabled();

    // No route can avoid the ground round the start.
    const [pinX, pinY] = await centreOf(app.button('Start marker'));
    const [x, y] = [pinX - 20, pinY + 20];
    await page.mouse.move(x, y);
    await expect(readOut).toContainText('Firm');
    await app.button('Paint vegetation').click();
    await app.type('Brush width value', '5');
    await app.drag([x, y], [x + 30, y + 10]);
    const painted = await app.planned();
    expect(painted).not.toBe(original);
    await expect(readOut).toContainText('Vegetation');
    await app.button('Done').click();

    await app.dragSlider('Contact above', 40);
    await page.keyboard.press('Control+Z');
    expect(await app.planned()).toBe(painted);
    await app.button('Undo').click();
    expect(await app.planned()).toBe(original);
    await expect(page.getByText('Unsaved')).toBeHidden();
    await page.keyboard.press('Control+Shift+Z');
    expect(await app.planned()).toBe(painted);

    const path = info.outputPath('cover.geojson');
    const ring = [
      [0, 0],
      [7, 0],
      [7, 12],
      [0, 12],
      [0, 0],
    ];
    const geometry = { type: 'Polygon', coordinates: [ring] };
    mkdirSync(info.outputDir, { recursive: true });
    writeFileSync(path, JSON.stringify({ type: 'Feature', properties: { surface: 'Dunes' }, geometry }));
    await app.chooseFile('Import surfaces', path);
    await page.getByRole('combobox', { name: 'Class of dunes' }).selectOption('sand');
    await app.button('Import').click();
    await expect(app.button('Delete cover.geojson')).toBeVisible();
    await app.settled();
    await page.mouse.move(x, y);
    await expect(readOut).toContainText('Sand');
    await app.button('Undo').click();
    expect(await app.planned()).toBe(painted);
  },
);
