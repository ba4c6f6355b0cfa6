import { describe, expect, test } from 'vitest';
import { box, planOn, refusalOf, terrainOf, within } from '../testing/builders.ts';

const ACROSS = { start: [1, 4], goals: [[15, 4]] };
const refusalOn = (terrain, settings) => refusalOf(planOn(terrain, { ...ACROSS, ...settings }));

describe('a waypoint where the robot cannot stand', () => {
  const terrain = terrainOf(16, 8, (x, y) => {
    if (within(x, 3, 4) && within(y, 6, 7)) return NaN;
    return within(x, 7, 10) && within(y, 2, 5) ? 1 : 0;
  });
  const zones = [box('keep-out', 12, 6, 13, 7)];

  test.each([
    ['off-map', [-3, 4], /off the map, which spans 0,0 to 16,8/],
    ['unknown-ground', [3.5, 6.5], /on unknown ground/],
    ['in-obstacle', [7.05, 3], /on an obstacle/],
    ['in-zone', [12.5, 6.5], /a zone closes/],
  ])('is refused as %s, with a nearest point that plans', async (reason, point, message) => {
    for (const waypoint of ['start', 0]) {
      const at = (where) => (waypoint === 'start' ? { start: where, zones } : { goals: [where], zones });
      const refusal = await refusalOn(terrain, at(point));
      expect(refusal).toMatchObject({ reason, waypoint, message: expect.stringMatching(message) });

      const { x, y } = refusal.nearestValid;
      expect(refusal.message).toContain(`${x},${y}`);
      expect((await planOn(terrain, { ...ACROSS, ...at([x, y]) })).plan.lengthM).toBeGreaterThan(0);
    }
  });

  test('is not sent to the top of the rock, though that is nearer', async () => {
    const { nearestValid } = await refusalOn(terrain, { goals: [[7.15, 3.5]] });
    expect(nearestValid.x).toBeLessThan(7);
  });

  test('may merely be too close to a wall', async () => {
    expect(
      (
        await refusalOn(terrain, {
          goals: [
            [15, 4],
            [6.85, 3.5],
          ],
        })
      ).message,
    ).toMatch(/^Goal 2 .* too close to an obstacle/);
  });
});

describe('with no route', () => {
  const kerb = (heightM) => terrainOf(16, 8, (x) => (x > 8 ? heightM : 0));
  const isAtKerb = ({ blockedAt }) =>
    blockedAt.length > 0 && blockedAt.every(({ xM }) => Math.abs(xM - 8) < 1);

  test.each([
    [0.08, 'low', { maxAdmission: 'contact' }],
    [0.12, 'contact', { maxAdmission: 'high' }],
    [0.15, 'high', { maxAdmission: 'high', prohibitedFailure: expect.any(Number) }],
  ])(
    'a %f m kerb at the %s level names what would open it, and that does',
    async (heightM, maxAdmission, opensWith) => {
      const refusal = await refusalOn(kerb(heightM), { tuning: { maxAdmission } });
      expect(refusal).toMatchObject({ reason: 'no-route', waypoint: 0, opensWith });
      expect(isAtKerb(refusal)).toBe(true);
      expect(
        (await planOn(kerb(heightM), { ...ACROSS, tuning: refusal.opensWith })).plan.lengthM,
      ).toBeGreaterThan(13);
    },
  );

  test('no threshold opens a step past the hard limit', async () => {
    const refusal = await refusalOn(kerb(0.17), {
      tuning: { highFailure: 1, prohibitedFailure: 1, contact: 1 },
    });
    expect(refusal.message).toMatch(/a step of over 0.16 m.*No admission level opens it/);
    expect(refusal.opensWith).toBeUndefined();
    expect(isAtKerb(refusal)).toBe(true);
  });

  test('nor a slope past it', async () => {
    const bank = terrainOf(16, 8, (x) => Math.tan(0.58) * Math.min(3, Math.max(0, x - 6)));
    const refusal = await refusalOn(bank, { tuning: { prohibitedFailure: 1 } });
    expect(refusal.message).toMatch(/a slope of over 30°/);
  });

  test('a zone is named', async () => {
    const refusal = await refusalOn(terrainOf(16, 8), { zones: [box('keep-out', 7.9, -1, 8.1, 9)] });
    expect(refusal.message).toMatch(/a zone closes/);
  });

  test('two obstacles that touch at a corner leave no way between them', async () => {
    const chequer = terrainOf(16, 8, (x, y) =>
      (within(x, 6, 8) && y < 4) || (within(x, 8, 10) && y >= 4) ? NaN : 0,
    );
    expect((await refusalOn(chequer, {})).reason).toBe('no-route');
  });

  test('a bend too tight to turn in is named', async () => {
    const isFloor = (x, y) =>
      x < 3 || y > 6 || (within(y, 2, 2.6) && x < 10) || (within(x, 8, 8.6) && y >= 1);
    const bend = terrainOf(16, 8, (x, y) => (isFloor(x, y) && !(within(x, 3, 4) && y > 5) ? 0 : NaN));
    expect((await refusalOn(bend, { goals: [[15, 7]] })).message).toMatch(/too tight for the robot to turn/);
  });
});
