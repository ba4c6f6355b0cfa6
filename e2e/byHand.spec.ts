import { expect } from '@playwright/test';
import { test } from './fixtures.ts';

const LIMIT_MS = 150_000;

test(
  'the robot is walked by hand between two known points, lies down, falls and recovers',
  { tag: '@thorough' },
  async ({ launch }) => {
    const app = await launch();
    const { page } = app;
    const robot = app.region('Robot');
    const position = async () =>
      /Position\s+([\d.]+), ([\d.]+)/
        .exec(await robot.innerText())!
        .slice(1)
        .map(Number);
    await app.type('Start heading', '50');
    await app.planned();
    await app.chooseMode('Drive');
    await app.button('Start an emulated Go2').click();
    await expect(app.button('Start…')).toBeEnabled();

    await test.step('a held key walks it, and losing the focus lets go', async () => {
      const from = await position();
      await app.button('Re-anchor…').click();
      await page.getByText('Two points', { exact: true }).click();
      await app.type('Robot position', from.join(', '));
      await app.button('Mark first').click();

      // A busy machine trips the link's watchdogs. The test then takes the keyboard again, as an operator would.
      await expect(async () => {
        const keyboard = app.button('Drive by keyboard');
        if ((await keyboard.getAttribute('aria-pressed')) === 'false') {
          await page.keyboard.up('w');
          await keyboard.click();
          await expect(keyboard).toHaveAttribute('aria-pressed', 'true', { timeout: 5000 });
          await page.keyboard.down('w');
        }
        const [x, y] = await position();
        expect(Math.hypot(x - from[0], y - from[1])).toBeGreaterThan(2.2);
      }).toPass({ intervals: [250], timeout: LIMIT_MS });
      await page.evaluate(() => window.dispatchEvent(new Event('blur')));
      await expect(robot).toContainText(/Speed-?0\.00 m\/s.*Command0\.00 m\/s/);
      await page.keyboard.up('w');
    });

    await test.step('the second point gives the heading', async () => {
      await app.type('Robot position', (await position()).join(', '));
      await app.button('Mark second').click();
      await expect(app.button('Mark second')).toBeHidden();
      await expect(robot).toContainText(/Heading[45]\d°/);
    });

    await test.step('it may start only while it stands', async () => {
      await app.button('Lie down').click();
      await expect(app.button('Start…')).toBeDisabled();
      await app.button('Stand').click();
      await expect(app.button('Start…')).toBeEnabled();
      await app.button('Damp…').click();
      await app.button('Let it fall').click();
      await expect(app.button('Start…')).toBeDisabled();
      await app.button('Recover').click();
      await expect(app.button('Start…')).toBeEnabled();
    });
  },
);
