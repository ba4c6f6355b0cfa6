import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './fixtures.ts';

const energyOf = (totals: string) => Number(/Energy\s+([\d.]+) Wh/.exec(totals)![1]);

test(
  'shows a low battery’s point of no return, and plans with a pack calibrated from a table',
  { tag: '@thorough' },
  async ({ launch }, info) => {
    const app = await launch();
    const { page } = app;
    const before = energyOf(await app.planned());
    const mark = page.getByRole('img', { name: 'Point of no return', exact: true });
    await expect(app.region('Totals')).toContainText('Charge back home');
    await expect(mark).toBeHidden();

    await app.type('Charge', '21 %');
    await expect(mark).toBeVisible();
    await expect(page.getByRole('img', { name: 'Point of no return on the profile' })).toBeVisible();
    await expect(app.region('Totals')).toContainText('under the 20 % reserve');
    await page.getByRole('radiogroup', { name: 'Layer' }).getByText('Range').click();
    await expect(page.getByRole('list', { name: 'Legend' })).toContainText('Out of range');

    // Half a minute at 0.8 m/s and 300 W.
    const rows = Array.from({ length: 61 }, (_, row) => [row / 2, 0.4 * row, 0, 30, 10].join());
    writeFileSync(info.outputPath('meter.csv'), ['time,x,y,voltage,current', ...rows].join('\n'));
    await app.chooseMode('Review');
    await app.button('Refit a pack…').click();
    await app.chooseFile('Add a log or a table…', info.outputPath('meter.csv'));
    await app.field('New pack’s folder').fill(info.outputPath('heavy'));
    await app.button('Refit').click();
    await expect(page.getByRole('img', { name: 'Measured against predicted power' })).toBeVisible();
    await app.button('Plan with it').click();
    await app.chooseMode('Plan');
    await expect.poll(async () => energyOf(await app.planned())).toBeGreaterThan(1.3 * before);
  },
);
