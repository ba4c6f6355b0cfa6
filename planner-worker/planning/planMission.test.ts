import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { missionSchema } from '#app/mission/mission.ts';
import { hasShared, NO_SHARED, sharedPath } from '#app/testing/sharedFiles.ts';
import { SAMPLES } from '#simulator/terrain/samples.ts';
import { sampleMission } from '../dem/sampleTerrain.ts';
import { box, planOn, terrainOf, touchesClosed, within } from '../testing/builders.ts';
import { randomTerrain } from '../testing/randomTerrain.ts';
import { Pipeline } from './Pipeline.ts';
import { planMission } from './planMission.ts';

const ACROSS = { start: [1.05, 5.05], goals: [[19.05, 5.05]] };
const pipeline = new Pipeline();

async function planFile(mission) {
  const job = { timingsMs: {} };
  const scene = await pipeline.missionScene(job, mission);
  return { scene, ...(await planMission(pipeline, job, scene, mission)) };
}

test('on flat ground the route is straight, at 0.8 m/s and about 180 W, whatever λ', async () => {
  for (const lambda of [0, 1, 50]) {
    const { plan } = await planOn(terrainOf(20, 10), { ...ACROSS, tuning: { lambda } });
    expect(plan).toMatchObject({ admission: 'low', unresolvedM: 0, highRiskM: 0 });
    expect(plan.lengthM).toBeCloseTo(18, 5);
    expect(plan.timeS).toBeCloseTo(22.5, 5);
    expect(plan.energyJ / plan.timeS).toBeCloseTo(179.9, 1);
  }
});

test('the route runs from the start through each goal in order, exactly', async () => {
  const goals = [
    [18.02, 8.01],
    [18.04, 8.03],
    [3.33, 7.77],
    [10.5, 1.5],
  ];
  const { plan } = await planOn(terrainOf(20, 10), { start: [1.11, 1.23], goals });
  const indexOf = ([x, y]) => plan.route.findIndex(({ xM, yM }) => xM === x && yM === y);
  const visits = [[1.11, 1.23], goals[0], goals[2], goals[3]].map(indexOf);
  expect(visits).toEqual(visits.toSorted((a, b) => a - b));
  expect([visits[0], visits[3]]).toEqual([0, plan.route.length - 1]);
});

test('progress is strict within a goal and starts afresh at the next', async () => {
  const { decisions } = await planOn(terrainOf(20, 10), {
    start: [1, 1],
    goals: [
      [19, 9],
      [1, 9],
    ],
  });
  decisions.forEach(({ previous, goalIndex }, index) => {
    const before = decisions[index - 1];
    if (before?.goalIndex !== goalIndex) expect(previous).toBeUndefined();
    else expect(previous.costS).toBeLessThan(before.previous?.costS ?? Infinity);
  });
  expect(decisions.at(-1).goalIndex).toBe(1);
});

test('climbing takes more time and energy than descending', async () => {
  const ramp = terrainOf(20, 10, (x) => 0.2 * x);
  const { plan: up } = await planOn(ramp, ACROSS);
  const { plan: down } = await planOn(ramp, { start: [19.05, 5.05, 180], goals: [[1.05, 5.05]] });
  expect(up.timeS).toBeGreaterThan(down.timeS);
  expect(up.energyJ - down.energyJ).toBeGreaterThan(15.2 * 9.81 * 3.6);
  expect(up.arrivalProbability).toBeLessThan(1);
});

describe('risk admits edges and is not traded for time', () => {
  /** Slats 0.11 m high, which are high risk and not prohibited. */
  const slats = (x, from, to) => (within(x, from, to) && Math.floor(x / 0.4) % 2 === 0 ? 0.11 : 0);

  test('a long low-risk detour beats a short high-risk crossing', async () => {
    const { plan } = await planOn(
      terrainOf(20, 14, (x, y) => (y < 11 ? slats(x, 9.6, 10) : 0)),
      ACROSS,
    );
    expect(plan.admission).not.toBe('high');
    expect(Math.max(...plan.route.map(({ yM }) => yM))).toBeGreaterThan(11);
  });

  test('one unavoidable crossing does not open an avoidable one', async () => {
    const terrain = terrainOf(20, 14, (x, y) => slats(x, 14.4, 14.8) + (y < 11 ? slats(x, 5.6, 6) : 0));
    const { plan: ours } = await planOn(terrain, ACROSS);
    const { plan: paper } = await planOn(terrain, { ...ACROSS, tuning: { highRiskRule: 'cheapest' } });
    expect([ours.admission, paper.admission]).toEqual(['high', 'high']);
    expect(ours.highRiskM).toBeLessThan(0.7 * paper.highRiskM);
    expect(ours.timeS).toBeGreaterThan(paper.timeS);
    expect(ours.arrivalProbability).toBeGreaterThan(paper.arrivalProbability);
  });

  test('the surcharge decides whether a contact-risk shortcut is worth it', async () => {
    const terrain = terrainOf(20, 14, (x, y) => (y < 8 && within(x, 9.6, 10.4) ? 0.078 : 0));
    const admissionAt = async (surchargeS) =>
      (await planOn(terrain, { ...ACROSS, tuning: { surchargeS } })).plan.admission;
    expect([await admissionAt(0), await admissionAt(10)]).toEqual(['contact', 'low']);
  });
});

describe('closed ground', () => {
  test.each([
    ['a wall', { terrain: terrainOf(20, 10, (x, y) => (within(x, 10, 10.1) && y < 8 ? 0.5 : 0)) }],
    ['NoData', { terrain: terrainOf(20, 10, (x, y) => (within(x, 10, 10.1) && y < 8 ? NaN : 0)) }],
    ['a keep-out zone thinner than a cell', { zones: [box('keep-out', 10.01, -5, 10.02, 8)] }],
    [
      'a keep-in zone',
      { zones: [box('keep-in', 0, 0, 9, 10), box('keep-in', 8, 8, 12, 10), box('keep-in', 11, 0, 20, 10)] },
    ],
  ])(
    '%s is walked round with the whole footprint',
    async (_name, { terrain = terrainOf(20, 10), zones = [] }) => {
      const { plan, scene } = await planOn(terrain, { ...ACROSS, zones });
      expect(plan.route.find(({ xM }) => xM >= 10).yM).toBeGreaterThan(8.15);
      expect(touchesClosed(scene, plan.decisions)).toBe(false);
    },
  );

  test('a corridor too narrow to turn in is walked straight through', async () => {
    const terrain = terrainOf(20, 10, (x, y) => (within(x, 7, 13) && !within(y, 2, 2.9) ? 1 : 0));
    const { plan, scene } = await planOn(terrain, ACROSS);
    expect(touchesClosed(scene, plan.decisions)).toBe(false);
  });

  test.each([0, 90, 180, 225])('a robot next to a rock can leave, facing %i°', async (headingDeg) => {
    const terrain = terrainOf(20, 10, (x, y) => (within(x, 5, 6) && within(y, 4, 6) ? 0.6 : 0));
    const { plan, scene } = await planOn(terrain, { start: [4.8, 5, headingDeg], goals: [[12, 5]] });
    expect(plan.decisions[0].rule).toBe('step-out');
    expect(plan.decisions[0].target.xM).toBeLessThan(4.5);
    expect(touchesClosed(scene, plan.decisions)).toBe(false);
  });

  test('on random ground, a connected goal is reached and no route touches closed ground', async () => {
    let planned = 0;
    const point = fc
      .tuple(fc.integer({ min: 60, max: 940 }), fc.integer({ min: 60, max: 940 }))
      .map((cm) => cm.map((v) => v / 100));
    await fc.assert(
      fc.asyncProperty(
        fc.nat(),
        point,
        point,
        fc.integer({ min: 0, max: 359 }),
        fc.constantFrom('time', 'length'),
        fc.constantFrom(0, 1, 30),
        async (seed, start, goal, headingDeg, base, lambda) => {
          const settings = { start: [...start, headingDeg], goals: [goal], tuning: { base, lambda } };
          const { plan, scene, refusal } = await planOn(randomTerrain(seed, 10, 25), settings).catch(
            (error) => error,
          );
          if (!plan) {
            expect(['in-obstacle', 'unknown-ground', 'no-route']).toContain(refusal.reason);
            return;
          }
          planned++;
          expect(touchesClosed(scene, plan.decisions)).toBe(false);
          expect(plan.decisions.map(({ leg }) => leg.riskClass)).not.toContain('prohibited');
        },
      ),
      { seed: 2, numRuns: 90 },
    );
    expect(planned).toBeGreaterThan(30);
  });
});

test.each(SAMPLES.map(({ id }) => id))('the sample %s plans', async (id) => {
  const { plan, scene } = await planFile(sampleMission(id));
  expect(plan.lengthM).toBeGreaterThan(9);
  expect(touchesClosed(scene, plan.decisions)).toBe(false);
});

test('the twenty tasks on real terrain plan, clear of closed ground', async ({ skip }) => {
  skip(!hasShared, NO_SHARED);
  const tasks = JSON.parse(readFileSync(sharedPath('dem/tasks.json'), 'utf8'));
  expect(tasks).toHaveLength(20);
  for (const { dem, start, goal, straight_m: straightM } of tasks) {
    const terrain = { kind: 'file', path: sharedPath(`dem/${dem}`) };
    const waypoints = { start: { x: start[0], y: start[1] }, goals: [{ x: goal[0], y: goal[1] }] };
    const { plan, scene } = await planFile(missionSchema.parse({ terrain, ...waypoints, pack: 'geometric' }));
    expect(touchesClosed(scene, plan.decisions)).toBe(false);
    expect(plan.lengthM).toBeGreaterThan(straightM);
    expect(plan.unresolvedM).toBeCloseTo(dem.includes('50cm') ? plan.lengthM : 0, 6);
  }
});
