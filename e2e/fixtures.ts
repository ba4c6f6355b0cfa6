import { expect, test as base } from '@playwright/test';
import { Footfall } from './Footfall.ts';

/** `launch` starts the app with a throwaway profile. An error in its page fails the test. */
export const test = base.extend<{ launch: (...files: string[]) => Promise<Footfall> }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  launch: async ({}, provide, { outputDir }) => {
    const apps: Footfall[] = [];
    await provide(async (...files) => {
      apps.push(await Footfall.launch(outputDir, ...files));
      return apps.at(-1)!;
    });
    for (const app of apps) await app.quit();
    expect(apps.flatMap(({ errors }) => errors)).toEqual([]);
  },
});
