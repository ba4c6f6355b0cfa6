import { appendFileSync, cpSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT } from '#main/launch/bundlePage.ts';
import { test } from './fixtures.ts';
import { centreOf } from './Footfall.ts';

test('loses nothing to a killed planner, a killed app or a DEM that moves', async ({ launch }, info) => {
  cpSync(join(ROOT, 'planner-worker/files/testing/version1'), info.outputPath('site'), { recursive: true });
  const [path, dem, movedDem] = ['yard.footfall', 'yard.asc', 'moved.asc'].map((name) =>
    info.outputPath('site', name),
  );
  const original = readFileSync(path, 'utf8');
  const autosave = info.outputPath('profile', 'autosave');
  const drafts = () => readdirSync(autosave).filter((name) => name.endsWith('.json'));
  const first = await launch(path);

  await test.step('the planner is killed', async () => {
    await first.type('Start heading', '180');
    const totals = await first.planned();
    await first.type('Start heading', '90');
    expect(await first.planned()).not.toBe(totals);
    const pid = (await first.plannerPid())!;
    process.kill(pid, 'SIGKILL');
    await first.type('Start heading', '180');
    expect(await first.planned()).toBe(totals);
    expect(await first.plannerPid()).not.toBe(pid);
  });

  const position = await test.step('the app is killed in the middle of a drag', async () => {
    const [x, y] = await centreOf(first.button('Goal 2 marker'));
    await first.page.mouse.move(x, y);
    await first.page.mouse.down();
    await first.page.mouse.move(x - 60, y + 10);
    await expect(first.field('Goal 2 position')).not.toHaveValue('5.00, 3.00');
    const dragged = await first.field('Goal 2 position').inputValue();
    const draftedX = () => JSON.parse(readFileSync(join(autosave, drafts()[0]), 'utf8')).mission.goals[1].x;
    await expect.poll(draftedX).toBe(parseFloat(dragged));
    const pid = await first.electron.evaluate(() => process.pid);
    await Promise.all([first.electron.waitForEvent('close'), process.kill(pid, 'SIGKILL')]);
    expect(readFileSync(path, 'utf8')).toBe(original);
    return dragged;
  });

  renameSync(dem, movedDem);
  const app = await launch(path);
  const dialog = (name: string) => app.page.getByRole('dialog', { name });

  await test.step('the work is recovered, once its DEM is found', async () => {
    await dialog('Where is yard.asc?').getByRole('button', { name: 'Cancel' }).click();
    await expect(app.page.getByRole('alert', { name: 'Unsaved work was found' })).toContainText('Yard');
    await app.button('Recover').click();
    await app.chooseFile('Find the DEM…', movedDem);
    await expect(app.field('Goal 2 position')).toHaveValue(position);
    await expect(app.field('Start heading')).toHaveValue('180');
    await app.planned();
    await app.button('Save').click();
    await expect(app.page.getByText('Unsaved')).toBeHidden();
    expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({
      terrain: { path: 'moved.asc' },
      start: { headingDeg: 180 },
    });
    await expect.poll(drafts).toEqual([]);
  });

  await test.step('a DEM that has changed is used only on the operator’s word', async () => {
    appendFileSync(movedDem, '\n');
    await app.chooseCommand('File', 'yard.footfall');
    await dialog('The DEM has changed').getByRole('button', { name: 'Use it as it is' }).click();
    await expect(app.page.getByText('Unsaved')).toBeVisible();
  });
});
