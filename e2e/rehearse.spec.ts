import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT } from '#main/launch/bundlePage.ts';
import { test } from './fixtures.ts';
import { centreOf, type Footfall } from './Footfall.ts';

const GOAL = { x: 7.3, y: 12.4 };

/** The sample with a nearer goal, so that each run is short. */
async function openShortMission(app: Footfall) {
  await app.type('Goal 1 position', `${GOAL.x}, ${GOAL.y}`);
  await app.planned();
  await app.chooseMode('Rehearse');
}

test('rehearses the sample to arrival, and plays it back', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  const robot = app.region('Robot');
  const scrubber = page.getByRole('slider', { name: 'Time in the run' });
  const follow = page.getByRole('checkbox', { name: 'Follow' });
  await app.planned();
  const [goalX, goalY] = (await app.field('Goal 1 position').inputValue()).split(',').map(Number);
  await app.chooseMode('Rehearse');
  await app.button('Rehearse once').click();
  await expect(app.region('Result')).toContainText(/Arrived.*\d Wh.*blind, exact DEM/);

  await test.step('the robot walks to the goal, and the camera goes with it', async () => {
    await page.getByRole('combobox', { name: 'Playback speed' }).selectOption('16');
    await expect(robot).toContainText('Run ended');
    await expect(app.button('Play')).toBeVisible();
    const [x, y] = /Position\s+(.*) m/
      .exec(await robot.innerText())![1]
      .split(',')
      .map(Number);
    expect(Math.hypot(x - goalX, y - goalY)).toBeLessThan(0.5);
    const [[pinX], [centreX]] = [await centreOf(app.button('Goal 1 marker')), await centreOf(app.map)];
    expect(Math.abs(pinX - centreX)).toBeLessThan(100);
  });

  await test.step('the scrubber and the inspector move the playhead', async () => {
    await scrubber.press('Home');
    await expect(app.region('Inspector')).toContainText('Decision 1 of');
    await app.button('Next decision').click();
    await expect(app.region('Inspector')).toContainText(/Decision 2 of.*eligible candidates/);
    await expect(scrubber).not.toHaveAttribute('aria-valuenow', '0.0');
    await scrubber.click();
    await expect(robot).toContainText(/Forward speed0\.[1-9]/);
  });

  await test.step('the legs move in the picture, with the camera still', async () => {
    await follow.uncheck();
    await app.expectRedraw(() => scrubber.press('ArrowRight'));
  });

  await test.step('an edit puts the run out of date, until it is taken back', async () => {
    const notice = page.getByRole('alert', { name: 'This run is out of date' });
    await app.type('Mission name', 'A name changes no run');
    await expect(notice).toBeHidden();
    for (const heading of ['90', '0']) {
      await app.chooseMode('Plan');
      await app.type('Start heading', heading);
      await app.chooseMode('Rehearse');
      await expect(app.region('Result')).toContainText('Arrived');
      await expect(notice).toBeVisible({ visible: heading !== '0' });
    }
  });
});

test('rehearses many times, and a cancel keeps what has ended', { tag: '@thorough' }, async ({ launch }) => {
  const app = await launch();
  const batch = app.region('Many runs');
  await openShortMission(app);
  await app.page.getByRole('combobox', { name: 'Walking controller' }).selectOption('perceptive');

  await app.type('Number of runs', '1001');
  await expect(batch.getByRole('alert')).toHaveText('Type a whole number from 2 to 1000.');
  await app.type('Number of runs', '1000');
  await app.button('Rehearse 1000 times').click();
  await expect(batch.getByRole('status')).toContainText(/^[1-9]\d* of 1000 runs/);
  await app.button('Cancel').click();
  await expect(batch).toContainText(/Stopped after (\d+) of 1000 runs\.Arrived [1-9]\d* of \1/);
  await expect(batch).toContainText(/95 % interval: \d+ to \d+ %Time, median.*Energy, median/);

  await test.step('an edit puts the batch out of date', async () => {
    await app.chooseMode('Plan');
    await app.type('Start heading', '10');
    await app.planned();
    await app.chooseMode('Rehearse');
    await expect(batch).toContainText('Out of date');
  });

  await test.step('a cancel holds even if the planner dies before it hears of it', async () => {
    test.skip(process.platform === 'win32', 'Windows cannot suspend a process by a signal.');
    const pid = (await app.plannerPid())!;
    process.kill(pid, 'SIGSTOP');
    await app.button('Rehearse 1000 times').click();
    await app.button('Cancel').click();
    process.kill(pid, 'SIGKILL');
    await expect(app.button('Rehearse 1000 times')).toBeVisible();
    await expect(batch).toContainText('Stopped after');
  });
});

test(
  'takes a controller from a folder, and shows where it fails',
  { tag: '@thorough' },
  async ({ launch }, info) => {
    const app = await launch();
    const { page } = app;
    const folder = info.outputPath('feeble');
    await openShortMission(app);
    await app.type('Number of runs', '3');

    mkdirSync(folder);
    await app.chooseFile('Use a controller’s folder', folder);
    await expect(app.region('Controller')).toContainText(folder);
    await app.button('Rehearse 3 times').click();
    await expect(page.getByRole('alert', { name: 'Cannot rehearse' })).toContainText('policy.onnx');

    // A file where the folder of logs should be.
    writeFileSync(info.outputPath('logs'), '');

    // Motors too weak to stand on.
    cpSync(join(ROOT, 'models/controllers/blind'), folder, { recursive: true });
    const spec = JSON.parse(readFileSync(join(folder, 'spec.json'), 'utf8'));
    writeFileSync(join(folder, 'spec.json'), JSON.stringify({ ...spec, torqueLimit: 0.5 }));
    await app.button('Rehearse 3 times').click();
    await expect(page.getByRole('group', { name: 'Arrival rate' })).toContainText(
      /Arrived 0 of 3.*0 to 57 %/,
    );

    await app.button(/^3 failed here/).click();
    await expect(app.region('Result')).toContainText(
      /(Body hit the ground|Tipped over|Stuck).*feeble, seed 1/,
    );
    await expect(page.getByRole('alert', { name: 'This run was not logged' })).toBeVisible();
    await page.getByRole('group', { name: 'Failures' }).getByRole('button').click();
    await expect(app.region('Result')).toContainText('feeble, seed 2');

    await app.chooseMode('Plan');
    await page.getByRole('combobox', { name: 'Sample or DEM' }).selectOption({ index: 1 });
    await app.button('Discard changes').click();
    await expect(page.getByText('Unsaved')).toBeHidden();
    await app.chooseMode('Rehearse');
    await expect(app.region('Result')).not.toContainText('feeble');
    await expect(page.getByRole('group', { name: 'Arrival rate' })).toBeHidden();
  },
);
