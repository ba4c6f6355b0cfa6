import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './fixtures.ts';
import type { Footfall } from './Footfall.ts';

function closeWindow({ electron }: Footfall) {
  return electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
}

test('loses no work: not to a failed open, another mission, or closing', async ({ launch }, info) => {
  const app = await launch();
  const question = app.page.getByRole('dialog', { name: 'Save this mission first?' });
  await app.type('Mission name', 'Rim <b>walk</b>');
  await app.type('Energy weight λ value', '2,5');
  const totals = await app.planned();

  writeFileSync(info.outputPath('notes.tif'), 'Not a DEM at all.');
  await app.chooseFile('Open…', info.outputPath('notes.tif'));
  await expect(app.page.getByRole('alert', { name: 'Cannot open notes' })).toContainText('notes.tif');
  expect(await app.planned()).toBe(totals);

  await app.page.getByRole('combobox', { name: 'Sample or DEM' }).selectOption({ index: 1 });
  await question.getByRole('button', { name: 'Cancel' }).click();
  await expect(app.field('Mission name')).toHaveValue('Rim <b>walk</b>');

  // The dialog has not asked about the name with its extension, so the app must.
  const path = info.outputPath('rim.footfall');
  writeFileSync(path, 'older');
  await app.answerFileDialogs(info.outputPath('rim'));
  await app.chooseCommand('File', 'Save as…');
  await app.page
    .getByRole('dialog', { name: 'Replace the file?' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  expect(readFileSync(path, 'utf8')).toBe('older');

  const fresh = info.outputPath('fresh.footfall');
  await app.answerFileDialogs(fresh);
  await closeWindow(app);
  await expect(question).toBeVisible();
  expect(existsSync(fresh)).toBe(false);
  await Promise.all([
    app.electron.waitForEvent('close'),
    question.getByRole('button', { name: 'Save' }).click(),
  ]);

  const reopened = await launch(fresh);
  expect(await reopened.planned()).toBe(totals);
  await expect(reopened.field('Mission name')).toHaveValue('Rim <b>walk</b>');
  await expect(reopened.page.getByText('Unsaved')).toBeHidden();
});

test('confines the page', async ({ launch }, info) => {
  const app = await launch();
  const { page, electron } = app;
  await app.planned();

  const preferences = await electron.evaluate(({ webContents }) =>
    webContents.getAllWebContents()[0].getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');

  const answer = await page.evaluate(
    (path) =>
      new Promise((resolve) => {
        window.footfallLink.on(({ message }) => message.i === 'test' && resolve(message.r));
        window.footfallLink.post({
          peer: 'host',
          message: { t: 'q', i: 'test', m: 'saveMission', a: [path, 'text', 'replace'] },
        });
      }),
    info.outputPath('bad.footfall'),
  );
  expect(answer).toMatchObject({ status: 'refused', reason: 'invalid-input' });

  await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.hasRun = true' }));
    setTimeout('window.hasRun = true');
  });
  await expect.poll(() => app.errors.length).toBe(2);
  expect(app.errors.splice(0).join()).toContain('Content Security Policy');
  expect(await page.evaluate(() => window.hasRun)).toBeUndefined();

  expect(await page.evaluate(() => window.open('icon.svg'))).toBeNull();
  const wasPrevented = await electron.evaluate(
    ({ webContents }) =>
      new Promise((resolve) => {
        const [contents] = webContents.getAllWebContents();
        contents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented));
        void contents.executeJavaScript("location.href = 'icon.svg'");
      }),
  );
  expect(wasPrevented).toBe(true);
  expect(electron.windows().map((each) => each.url())).toEqual(['footfall://app/']);
});
