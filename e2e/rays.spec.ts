import { mkdirSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { missionSchema } from '#app/mission/mission.ts';
import { storeMission } from '#app/mission/restoreMission.ts';
import { test } from './fixtures.ts';

test(
  'rays explain their fan, and the frontier is rehearsed',
  { tag: '@thorough' },
  async ({ launch }, info) => {
    const path = info.outputPath('short.json');
    const mission = missionSchema.parse({
      terrain: { kind: 'sample', id: 'crater-field' },
      pack: 'geometric',
      start: { x: 3.2, y: 7.5 },
      goals: [{ x: 6, y: 11.5 }],
    });
    mkdirSync(info.outputDir, { recursive: true });
    writeFileSync(path, JSON.stringify(storeMission(mission)));
    const app = await launch(path);
    const { page } = app;
    await app.planned();

    await page.getByRole('radiogroup', { name: 'Navigator in use' }).getByText('Rays').click();
    const card = page.getByRole('group', { name: 'Ray', exact: true });
    await expect(page.getByRole('img', { name: 'Fan of rays' })).toBeVisible();
    await expect(card).toContainText(/Chosen[^]*Free range/);
    await page.getByRole('group', { name: 'Rays by speed and turn' }).getByRole('button').last().click();
    await expect(card).not.toContainText('Chosen');

    const figures = page.getByRole('table', { name: 'Predicted and rehearsed' });
    await app.button('Rehearse each point').click();
    await expect(figures).toContainText(/Rehearsed\s*\d\.\d m\s*\d+\.\d s\s*0\.\d\d Wh\s*\d+\.\d Wh\/km/);
    await app.type('Contact above value', '30');
    await expect(figures).toBeHidden();
  },
);
