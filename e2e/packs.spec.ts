import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './fixtures.ts';

test(
  'shows a pack’s card, compares two packs, and cancels and resumes a build',
  { tag: '@thorough' },
  async ({ launch }, { outputDir }) => {
    const app = await launch();
    const { page } = app;
    const dialog = page.getByRole('dialog');
    const totals = await app.planned();

    await test.step('the default pack is learned, and its card says how well', async () => {
      await app.button('Card').click();
      await expect(dialog).toContainText(/Pack: blind.*47,520 legs/);
      await expect(dialog.getByRole('img', { name: 'Calibration of failure' }).locator('circle')).toHaveCount(
        10,
      );
      await app.button('Close').click();
    });

    await test.step('the other pack’s route is drawn, and can be taken', async () => {
      await app.button('Compare').click();
      await page.getByRole('menuitem', { name: 'With geometric' }).click();
      await expect(page.getByRole('img', { name: 'Route of geometric' })).toBeVisible();
      const foretold = await app
        .region('Two packs')
        .getByRole('row', { name: /^Time/ })
        .getByRole('cell')
        .last()
        .innerText();
      expect(totals).not.toContain(foretold);
      await app.button('Use geometric').click();
      expect(await app.planned()).toContain(foretold);
      await expect(page.getByRole('img', { name: 'Route of blind' })).toBeVisible();
    });

    await test.step('a build names a bad controller, and resumes in its folder', async () => {
      const out = join(outputDir, 'my pack');
      await app.button('Build…').click();
      // The dialog takes the focus a moment after it opens, and would take typing with it.
      await expect(app.field('Controller')).toBeFocused();
      await app.field('Controller').fill(outputDir);
      await app.field('Pack folder').fill(out);
      await app.button('Build').click();
      await expect(dialog.getByRole('alert')).toContainText('policy.onnx');
      await app.field('Controller').fill('perceptive');
      for (const verb of ['Build', 'Resume']) {
        await app.button(verb).click();
        await expect(dialog.getByRole('status')).toHaveText(/^Limits: /);
        await app.button('Cancel the build').click();
        await expect(dialog.getByRole('status')).toContainText('Cancelled');
      }
      expect(existsSync(join(out, 'work/job.cbor'))).toBe(true);
    });
  },
);
