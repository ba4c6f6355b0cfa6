import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './fixtures.ts';

/** 8 x 6 m, with a wall whose only gap lies between two lines of the roadmap. */
function writeMission(folder: string): string {
  const heightAt = (x: number, y: number) => (x >= 35 && x < 42 && (y < 28 || y >= 35) ? 0.6 : 0);
  const rows = Array.from({ length: 60 }, (_, row) =>
    Array.from({ length: 80 }, (_, x) => heightAt(x, 59 - row)).join(' '),
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'gap.asc'),
    `ncols 80\nnrows 60\nxllcorner 0\nyllcorner 0\ncellsize 0.1\n${rows.join('\n')}\n`,
  );
  const mission = {
    terrain: { kind: 'file', path: 'gap.asc' },
    pack: 'geometric',
    navigator: 'roadmap',
    start: { x: 1.5, y: 1.5 },
    goals: [{ x: 6.5, y: 4.5 }],
  };
  writeFileSync(
    join(folder, 'gap.footfall'),
    JSON.stringify({ format: 'footfall-mission', version: 1, ...mission }),
  );
  return join(folder, 'gap.footfall');
}

test(
  'the roadmap shows its paths and costs, and is compared with the other navigators',
  { tag: '@thorough' },
  async ({ launch }, { outputDir }) => {
    const app = await launch(writeMission(outputDir));
    const { page } = app;
    const card = page.getByRole('group', { name: 'Move', exact: true });
    await expect(card).toContainText('only vague sampling opened');
    for (const name of ['Raw path', 'Optimised path', 'Headings', 'Edges that vague sampling opened'])
      await expect(page.getByRole('img', { name, exact: true })).toBeAttached();
    await app.button(/^Move 5, cost/).click();
    await expect(card).toContainText('Move 5 of');

    const before = await card.innerText();
    await app.type('Weight of time value', '20');
    await expect(card).not.toHaveText(before, { useInnerText: true });

    await app.button('Compare navigators').click();
    const arrivals = app.region('Navigators').getByRole('row', { name: /^Arrived/ });
    await expect(arrivals.getByRole('cell')).toHaveText([/\d of 5/, /\d of 5/, '5 of 5']);
    await expect(page.getByRole('img', { name: /^Route of/ })).toHaveCount(2);
    await app.button('Use Tiered').click();
    await expect(page.getByRole('img', { name: 'Route of Roadmap' })).toBeAttached();
  },
);
