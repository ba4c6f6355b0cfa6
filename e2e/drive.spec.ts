import { readdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { readLog } from '#planner-worker/logs/readLog.ts';
import { test } from './fixtures.ts';
import type { Footfall } from './Footfall.ts';

const GOAL = { x: 7.3, y: 12.4 };
const LIMIT_MS = 150_000;

async function readyEmulator(app: Footfall) {
  await app.type('Goal 1 position', `${GOAL.x}, ${GOAL.y}`);
  await app.planned();
  await app.chooseMode('Drive');
  await app.button('Start an emulated Go2').click();
  await expect(app.button('Start…')).toBeEnabled();
}

/** A busy machine trips the link's watchdogs. The test then resumes, as an operator would. */
async function walkUntil(app: Footfall, progress: RegExp) {
  await expect(async () => {
    const go = app.button(/^(Start|Resume)…$/).and(app.page.locator(':enabled'));
    const confirmation = app.button(/^(Start|Resume) walking$/);
    if (await confirmation.isVisible()) await confirmation.click();
    else if (await go.isVisible()) await go.click({ timeout: 10_000 });
    expect(await app.region('Progress').textContent()).toMatch(progress);
  }).toPass({ intervals: [250], timeout: LIMIT_MS });
}

async function positionOf(app: Footfall) {
  const [, x, y] = /Position\s+([\d.]+), ([\d.]+)/.exec(await app.region('Robot').innerText())!;
  return { x: Number(x), y: Number(y) };
}

function isKeptAwake({ electron }: Footfall) {
  return electron.evaluate(({ powerSaveBlocker }) => [0, 1, 2].some((id) => powerSaveBlocker.isStarted(id)));
}

test('connects, starts, stops, resumes, arrives and replays', async ({ launch }, info) => {
  const app = await launch();
  const { page } = app;
  const progress = app.region('Progress');
  await readyEmulator(app);
  expect(await isKeptAwake(app)).toBe(true);

  await test.step('the key stops it, even from a text field', async () => {
    await walkUntil(app, /Walking.*Length(0\.[5-9]|[1-9])/);
    await app.field('Mission name').press('Escape');
    await expect(progress).toContainText('Paused');
    await expect(app.region('Robot')).toContainText('Command0.00 m/s, 0°/s');
  });

  await test.step('the button lies above a dialog, and withdraws its question', async () => {
    await app.button('Resume…').click();
    await expect(page.getByRole('dialog', { name: 'Resume the mission?' })).toBeVisible();
    await app.button('Stop').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(progress).toContainText('Paused');
  });

  await test.step('resumed, it arrives', async () => {
    await walkUntil(app, /Arrived/);
    const { x, y } = await positionOf(app);
    expect(Math.hypot(x - GOAL.x, y - GOAL.y)).toBeLessThan(0.7);
  });

  await test.step('its log replays, with its events, and exports', async () => {
    await app.button('Review this run').click();
    await expect(app.region('Result')).toContainText(/Arrived.*Live/);
    await expect(app.button('Stop')).toBeVisible();
    await page.getByRole('slider', { name: 'Time in the run' }).press('Home');
    const start = await positionOf(app);
    await app.button(/Arrived at goal 1/i).click();
    const end = await positionOf(app);
    expect(Math.hypot(end.x - GOAL.x, end.y - GOAL.y)).toBeLessThan(0.7);
    expect(Math.hypot(end.x - start.x, end.y - start.y)).toBeGreaterThan(2);

    // While a robot is connected, files are chosen in the page, under the stop button.
    await app.button('Export CSV…').click();
    await app.type('File name or path', info.outputPath('run'));
    await expect(app.region('This run')).toContainText('Exported to');
    expect(readFileSync(info.outputPath('run.csv'), 'utf8')).toMatch(/time_s,x,y.*Resumed.*Arrived/s);
  });

  await app.chooseMode('Drive');
  await app.button('Disconnect').click();
  await expect(app.button('Stop')).toBeHidden();
  await expect.poll(() => isKeptAwake(app)).toBe(false);
});

test('closing the window mid-stride stops the robot, and leaves a whole log', async ({ launch }, info) => {
  const app = await launch();
  await readyEmulator(app);
  await walkUntil(app, /Walking/);

  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await expect(app.page.getByRole('dialog', { name: 'Save this mission first?' })).toBeVisible();
  await expect(app.region('Progress')).toContainText('Paused');
  await Promise.all([app.electron.waitForEvent('close'), app.button('Discard changes').click()]);

  const [name] = readdirSync(info.outputPath('logs'));
  expect(await readLog(info.outputPath('logs', name))).toMatchObject({ isCutOff: false, summary: null });
});
