import { expect } from '@playwright/test';
import { test } from './fixtures.ts';
import { centreOf } from './Footfall.ts';

test('opens on a planned sample that can be tuned, inspected and edited', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  const original = await app.planned();
  expect(original).toMatch(/Length\s+\d+\.\d m[^]*Energy\s+\d+\.\d\d Wh/);
  await expect(page.getByText('Unsaved')).toBeHidden();

  await test.step('the inspector explains winners and losers', async () => {
    const card = page.getByRole('group', { name: 'Candidate', exact: true });
    await expect(card).toContainText(/lowest cost of \d+ eligible candidates/);
    await app.button(/^Costlier/).click();
    await expect(card).toContainText(/costs \d+\.\d\d s more than the chosen one/);
    await app.button('Next decision').click();
    await expect(app.region('Inspector')).toContainText('Decision 2 of');
    await page.getByRole('img', { name: 'along the route' }).hover();
    await expect(page.getByRole('img', { name: 'Hovered route point' })).toBeVisible();
    await page.mouse.click(...(await centreOf(page.getByRole('img', { name: 'Hovered route point' }))));
    await expect(app.region('Inspector')).not.toContainText('Decision 2 of');
  });

  await test.step('a slider changes the plan, and a bad value does not', async () => {
    await app.dragSlider('Contact above', -85);
    expect(await app.planned()).not.toBe(original);
    await app.button('Reset the tuning').click();
    await app.type('Contact above value', '120');
    await expect(page.getByRole('alert')).toHaveText('Type a value from 0 to 100 %.');
    await app.field('Contact above value').press('Escape');
    expect(await app.planned()).toBe(original);
  });

  await test.step('a keep-out zone across the route moves it', async () => {
    await page.getByRole('img', { name: 'along the route' }).hover();
    const [x, y] = await centreOf(page.getByRole('img', { name: 'Hovered route point' }));
    await app.button('Add keep-out').click();
    await page.mouse.click(x - 20, y + 15);
    await page.mouse.click(x + 20, y + 15);
    await page.mouse.dblclick(x, y - 20);
    await expect(app.button('Delete Keep-out 1')).toBeVisible();
    expect(await app.planned()).not.toBe(original);
    await app.button('Delete Keep-out 1').click();
    expect(await app.planned()).toBe(original);
  });

  await test.step('goals are added, deleted and dragged', async () => {
    await app.button('Add goal').click();
    await app.type('Goal 2 position', await app.field('Start position').inputValue());
    expect(await app.planned()).not.toBe(original);
    await app.button('Delete goal 2').click();
    expect(await app.planned()).toBe(original);
    const before = await app.field('Goal 1 position').inputValue();
    const [x, y] = await centreOf(app.button('Goal 1 marker'));
    await app.drag([x, y], [x, y + 20]);
    await expect(app.field('Goal 1 position')).not.toHaveValue(before);
  });

  await test.step('a refusal takes the route away, and its remedy brings one back', async () => {
    const refusal = page.getByRole('alert', { name: 'No route' });
    await app.type('Prohibited above value', '1');
    await app.type('Contact above value', '0');
    await app.region('Tuning').getByText('Low', { exact: true }).click();
    await expect(refusal).toBeVisible();
    await app.button('Reset the tuning').click();
    await app.planned();

    await app.type('Goal 1 position', '33, 20');
    await expect(refusal).toContainText('off the map');
    await expect(app.route).toBeHidden();
    await expect(app.region('Totals')).not.toContainText('Wh');
    await app.button('Move goal 1 to the nearest valid point').click();
    await app.planned();
    await expect(app.route).toBeVisible();
    await expect(refusal).toBeHidden();
  });
});
