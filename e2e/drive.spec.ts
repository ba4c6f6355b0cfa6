import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { readLog } from '#planner-worker/logs/readLog.ts';
import { readyEmulator, walkUntil } from './driving.ts';
import { test } from './fixtures.ts';

test('closing the window mid-stride stops the robot, and leaves a whole log', async ({ launch }, info) => {
  const app = await launch();
  await app.type('Goal 1 position', '7.3, 12.4');
  await app.planned();
  await readyEmulator(app);
  await walkUntil(app, /Walking/);

  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await expect(app.page.getByRole('dialog', { name: 'Save this mission first?' })).toBeVisible();
  await expect(app.region('Progress')).toContainText('Paused');
  await Promise.all([app.electron.waitForEvent('close'), app.button('Discard changes').click()]);

  expect(readdirSync(info.outputPath('profile', 'autosave'))).toEqual([]);
  const [name] = readdirSync(info.outputPath('logs'));
  expect(await readLog(info.outputPath('logs', name))).toMatchObject({ isCutOff: false, summary: null });
});
