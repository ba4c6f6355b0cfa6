import { expect } from '@playwright/test';
import type { Footfall } from './Footfall.ts';

const LIMIT_MS = 150_000;

export async function readyEmulator(app: Footfall) {
  await app.chooseMode('Drive');
  await app.button('Start an emulated Go2').click();
  await expect(app.button('Start…')).toBeEnabled();
}

/** A busy machine trips the link's watchdogs. The test then resumes, as an operator would. */
export async function walkUntil(app: Footfall, progress: RegExp) {
  await expect(async () => {
    const go = app.button(/^(Start|Resume)…$/).and(app.page.locator(':enabled'));
    const confirmation = app.button(/^(Start|Resume) walking$/);
    if (await confirmation.isVisible()) await confirmation.click();
    else if (await go.isVisible()) await go.click({ timeout: 10_000 });
    expect(await app.region('Progress').textContent()).toMatch(progress);
  }).toPass({ intervals: [250], timeout: LIMIT_MS });
}
