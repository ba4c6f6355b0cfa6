import { expect, test } from 'vitest';
import { inYard } from './testing/yard.ts';

test('a live robot crosses a large map window by window, round a rock that only it sees', async () => {
  const yard = await inYard({
    ground: (x, y) => 0.4 * Math.sin(0.5 * x + 0.2 * y) * Math.cos(0.45 * y),
    cellM: 1,
    sidesM: [400, 40],
    start: { x: 300, y: 20 },
    goals: [
      [327, 20],
      [330, 23],
    ],
    world: { obstacles: [{ xM: 322, yM: 20, radiusM: 0.6, heightM: 0.5 }] },
  });
  const { plan, stretches } = yard.desk.route;
  expect(plan.route.at(-1)).toMatchObject({ xM: 330, yM: 23 });
  expect(stretches).toMatchObject([{ kind: 'unresolved', approval: 'by-sight' }]);
  expect(stretches[0].fromM + stretches[0].lengthM).toBeCloseTo(plan.lengthM);

  await yard.setOff();
  expect(await yard.settle()).toMatchObject({ summary: { outcome: 'arrived' } });
  expect(yard.awayM(330, 23)).toBeLessThan(1.5);
  expect(yard.emulator.truth().nonFootContact).toBe(false);
  expect(new Set(yard.sightings.map((sighting) => sighting?.grid.firstColumn)).size).toBeGreaterThan(2);
  expect(yard.sightings.some((sighting) => sighting?.obstacles.length > 0)).toBe(true);
});
