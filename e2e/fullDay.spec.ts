import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { readyEmulator, walkUntil } from './driving.ts';
import { test } from './fixtures.ts';
import { centreOf, type Footfall } from './Footfall.ts';

const LAST_GOAL = { x: 5.2, y: 12.4 };

async function positionOf(app: Footfall) {
  const [, x, y] = /Position\s+([\d.]+), ([\d.]+)/.exec(await app.region('Robot').innerText())!;
  return { x: Number(x), y: Number(y) };
}

function isKeptAwake({ electron }: Footfall) {
  return electron.evaluate(({ powerSaveBlocker }) => [0, 1, 2].some((id) => powerSaveBlocker.isStarted(id)));
}

test('a full day: import, edit, tune, rehearse, drive, review, export and reopen', async ({
  launch,
}, info) => {
  test.slow();
  const app = await launch();
  const { page } = app;
  const progress = app.region('Progress');
  const goals = app.region('Start and goals');
  const expectAccessible = async () => expect(await app.accessibilityFaults()).toEqual([]);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByRole('combobox', { name: 'Pack' }).selectOption('geometric');

  await test.step('goals come from a dropped file', async () => {
    writeFileSync(info.outputPath('sites.csv'), 'Name;X;Y\nOutcrop;5,2;12,4\nGate;5,0;9,5\n');
    await app.drop(info.outputPath('sites.csv'));
    await app.button('Goals and zones').click();
    await app.button('Replace goals').click();
    await expect(goals).toContainText(/Outcrop.*Gate/);
  });

  await test.step('a third is inserted, and all are put in the best order', async () => {
    await app.button('Goal 2 marker').click();
    await press('i');
    await app.type('New goal position', '5.4, 11');
    await app.type('Goal 2 name', 'Mast');
    await app.type('Goal 2 wait', '2');
    await app.type('Goal 2 heading', '90');
    await expect(goals).toContainText(/Outcrop.*Mast.*Gate/);
    await app.button('Best order').click();
    await expect(goals).toContainText(/Gate.*Mast · faces 90° · waits 2 s.*Outcrop.*less cost/);
  });

  const unzoned = await app.planned();
  await test.step('a zone is drawn by keyboard, reshaped, and undone step by step', async () => {
    await press(
      't',
      'k',
      'Shift+ArrowRight',
      'Space',
      'Shift+ArrowRight',
      'Space',
      'Shift+ArrowUp',
      'Space',
      'Enter',
    );
    await expect(app.region('Zones')).toContainText('3 corners');
    const [x, y] = await centreOf(app.button('New corner after 3'));
    await app.drag([x, y], [x - 25, y - 25]);
    await expect(app.region('Zones')).toContainText('4 corners');
    await press('ControlOrMeta+z');
    await expect(app.region('Zones')).toContainText('3 corners');
    expect(await app.planned()).toBe(unzoned);
  });

  await test.step('a slow zone over the first goal costs time', async () => {
    const [x, y] = await centreOf(app.button('Goal 1 marker'));
    await app.button('Add slow').click();
    await page.mouse.click(x - 45, y + 22);
    await page.mouse.click(x + 45, y + 22);
    await page.mouse.dblclick(x + 45, y + 38);
    await app.type('Zone speed limit', '0,4');
    expect(await app.planned()).not.toBe(unzoned);
  });

  const totals = await app.planned();
  await test.step('a tuning is tried and undone', async () => {
    await app.dragSlider('Energy weight λ', 60);
    await expect(app.field('Energy weight λ value')).not.toHaveValue('1');
    await app.button('Undo').click();
    await expect(app.field('Energy weight λ value')).toHaveValue('1');
    expect(await app.planned()).toBe(totals);
    await expectAccessible();
  });

  await test.step('the help finds a command, and a line is measured', async () => {
    await press('F1');
    await expectAccessible();
    await app.type('Find a command', 'measure');
    await press('ArrowUp', 'Space', 'Shift+ArrowUp');
    await expect(page.getByText('on the map')).toContainText(/^\d\.\d\d m on the map.*heading 9\d°/);
    await press('Escape');
  });

  await test.step('the rehearsal arrives', async () => {
    await press('2');
    await app.button('Rehearse once').click();
    await expect(app.region('Result')).toContainText('Arrived');
    await page.getByRole('slider', { name: 'Time in the run' }).press('End');
    await expectAccessible();
  });

  await readyEmulator(app);
  expect(await isKeptAwake(app)).toBe(true);
  await expectAccessible();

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
    expect(Math.hypot(x - LAST_GOAL.x, y - LAST_GOAL.y)).toBeLessThan(0.7);
  });

  await test.step('its log replays, with its events, and exports', async () => {
    await app.button('Review this run').click();
    await expect(app.region('Result')).toContainText(/Arrived.*Live/);
    await expect(app.button('Stop')).toBeVisible();
    await page.getByRole('slider', { name: 'Time in the run' }).press('Home');
    const start = await positionOf(app);
    await app.button(/Arrived at goal 3/i).click();
    const end = await positionOf(app);
    expect(Math.hypot(end.x - LAST_GOAL.x, end.y - LAST_GOAL.y)).toBeLessThan(0.7);
    expect(Math.hypot(end.x - start.x, end.y - start.y)).toBeGreaterThan(2);
    await expectAccessible();

    // While a robot is connected, files are chosen in the page, under the stop button.
    await app.button('Export CSV…').click();
    await app.type('File name or path', info.outputPath('run'));
    await expect(app.region('This run')).toContainText('Exported to');
    expect(readFileSync(info.outputPath('run.csv'), 'utf8')).toMatch(
      /time_s,x,y.*Resumed.*waits there for 2 s.*Arrived/s,
    );
  });

  await app.chooseMode('Drive');
  await app.button('Disconnect').click();
  await expect(app.button('Stop')).toBeHidden();
  await expect.poll(() => isKeptAwake(app)).toBe(false);

  await test.step('the briefing is exported', async () => {
    await app.chooseMode('Plan');
    await app.chooseCommand('File', 'Export…');
    await app.chooseFile('Export…', info.outputPath('day.html'));
    await expect(page.getByRole('dialog', { name: 'Export' })).toContainText('Wrote');
    expect(readFileSync(info.outputPath('day.html'), 'utf8')).toMatch(/Gate.*Mast.*Outcrop/s);
    await expectAccessible();
    await app.button('Close').click();
  });

  await test.step('the saved mission reopens as it was', async () => {
    await app.chooseFile('Save', info.outputPath('day.footfall'));
    await expect(page.getByText('Unsaved')).toBeHidden();
    await page.getByRole('checkbox', { name: 'Return to the start' }).check();
    expect(await app.planned()).not.toBe(totals);
    await app.chooseCommand('File', 'day.footfall');
    await app.button('Discard changes').click();
    await expect(page.getByText('Unsaved')).toBeHidden();
    expect(await app.planned()).toBe(totals);
  });
});
