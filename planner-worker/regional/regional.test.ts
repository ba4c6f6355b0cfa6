import { describe, expect, test } from 'vitest';
import { createHeightGrid } from '#app/terrain/heightGrid.ts';
import { loadController } from '#simulator/controller/controller.ts';
import { routeWaysHomeJ } from '../battery/energyFields.ts';
import { loadTerrain } from '../dem/loadTerrain.ts';
import { generatedTerrain } from '../dem/sampleTerrain.ts';
import { missionCourse } from '../executive/missionCourse.ts';
import { frontierProblem } from '../frontier/frontierProblem.ts';
import { traceFrontier } from '../frontier/traceFrontier.ts';
import { planMission } from '../planning/planMission.ts';
import { surveyedWorld } from '../rehearsal/surveyErrors.ts';
import { walkEpisodes } from '../rehearsal/walkEpisodes.ts';
import { box, planOn, refusalOf, setUp, within } from '../testing/builders.ts';
import { writeTiff } from '../testing/writeTiff.ts';
import { withProvedPasses } from './overviewWays.ts';
import { walkedTerrain } from './walkedTerrain.ts';

/** 560 x 20 m, which is just too large for one planning grid. */
const regionOf = (cell, heightOf) =>
  loadTerrain({
    kind: 'file',
    path: writeTiff({
      width: 560 / cell,
      height: 20 / cell,
      cell,
      sampleAt: (column, row) => heightOf((column + 0.5) * cell, 20 - (row + 0.5) * cell),
    }),
  });

const hills = (x, y) => Math.sin(x / 11) * (1.5 - Math.sin((Math.PI * y) / 20));
/** 0.2 m thick, with the only gap, of 1 m, lying across two of the overview's cells. */
const wall = (gapY) => (x, y) => (within(x, 60.4, 60.6) && !within(y, gapY - 0.5, gapY + 0.5) ? 1 : 0);
const across = { start: [45, 3], goals: [[75, 3]] };

const crossingY = ({ route }) => route.find(({ xM }) => xM >= 60.5).yM;

describe.each(['tiered', 'rays', 'roadmap'])('%s', (navigator) => {
  test('plans the same in a window as on a map of its own', async () => {
    const shape = { width: 120, height: 80, cellM: 0.1 };
    const rock = (x, y) => (Math.hypot(x - 6, y - 4.3) < 0.8 ? 0.6 : 0.02 * x);
    const planAt = async (east, north) => {
      const window = { ...shape, firstColumn: 10 * east, firstRow: 10 * north };
      const grid = createHeightGrid(window, (x, y) => rock(x - east, y - north));
      const { plan } = await planOn(generatedTerrain('test', grid), {
        start: [east + 1.53, north + 4.03],
        goals: [[east + 10.53, north + 4.03]],
        zones: [box('keep-out', east + 5.02, north + 0.52, east + 7.02, north + 3.22)],
        navigator,
        pack: 'blind',
      });
      return plan;
    };
    const [own, shifted] = [await planAt(0, 0), await planAt(512, 256)];
    expect(Math.max(...shifted.route.map(({ yM }) => yM))).toBeGreaterThan(256 + 5.3);
    expect(shifted.timeS / own.timeS).toBeCloseTo(1, 1);
  });

  test('finds the one narrow gap in a thin wall', async () => {
    const { plan } = await planOn(await regionOf(0.2, wall(16.1)), { ...across, navigator });
    expect(Math.abs(crossingY(plan) - 16.1)).toBeLessThan(0.25);
    expect(plan.route.at(-1)).toMatchObject({ xM: 75, yM: 3 });
    // It does not wander along the wall, as the search did.
    expect(plan.lengthM).toBeLessThan(1.1 * 2 * Math.hypot(15, 13));
  });
});

test('a wall with no gap is refused, with its place', async () => {
  const refusal = await refusalOf(planOn(await regionOf(0.2, wall(-9)), across));
  expect(refusal.reason).toBe('no-route');
  for (const { xM } of refusal.blockedAt) expect(Math.abs(xM - 60.5)).toBeLessThan(2);
  expect(refusal.blockedAt.length).toBeGreaterThan(0);
});

test('a gap between zones that is narrower than an overview cell is found', async () => {
  const zones = [box('keep-out', 58, -1, 63, 14.6), box('keep-out', 58, 15.5, 63, 41)];
  const { plan } = await planOn(await regionOf(1, () => 0), { ...across, zones });
  expect(Math.abs(crossingY(plan) - 15.05)).toBeLessThan(0.25);
});

test('a high-risk step is gone round if it can be, and crossed if it must', async () => {
  const kerb = (openY) => (x, y) =>
    x > 60.4 && y < openY ? 0.12 : x > 60.4 ? Math.min(0.12, 0.02 * (x - 60.4)) : 0;
  const { plan: round } = await planOn(await regionOf(0.1, kerb(15)), across);
  expect(round.highRiskM).toBe(0);
  expect(crossingY(round)).toBeGreaterThan(15);

  const whole = await regionOf(0.1, kerb(99));
  const { plan: over } = await planOn(whole, across);
  expect(over.admission).toBe('high');
  const refusal = await refusalOf(planOn(whole, { ...across, tuning: { maxAdmission: 'contact' } }));
  expect(refusal.opensWith).toEqual({ maxAdmission: 'high' });
});

test('a goal on a rock that the overview hides is refused', async () => {
  const refusal = await refusalOf(
    planOn(await regionOf(0.2, wall(16.1)), { start: [40, 8], goals: [[60.3, 8]] }),
  );
  expect(refusal).toMatchObject({ reason: 'in-obstacle', waypoint: 0 });
});

test('the frontier and the way home go through the gap that the route has proved', async () => {
  const { pipeline, job, scene, mission } = await setUp(await regionOf(0.2, wall(16.1)), across);
  const { plan } = await planMission(pipeline, job, scene, mission);
  const proved = await withProvedPasses(scene, async () => plan);
  const { points } = [...traceFrontier(await frontierProblem(pipeline, job, proved, mission))].at(-1);
  expect(points[0].lengthM / plan.lengthM).toBeCloseTo(1, 0.7);
  const homeJ = await routeWaysHomeJ(job, scene, mission.battery, plan.route);
  expect(homeJ.at(-1) / plan.energyJ).toBeCloseTo(1, 0.5);
});

test('smooth ground is crossed on the overview, from rim to rim, after a draft', async () => {
  const { pipeline, scene, mission } = await setUp(await regionOf(1, hills), {
    start: [0.7, 0.7],
    goals: [[559.3, 19.3]],
  });
  const drafts = [];
  const { plan } = await planMission(
    pipeline,
    { timingsMs: {}, onDraft: (line) => drafts.push(line) },
    scene,
    mission,
  );
  expect(drafts.map((line) => line.at(-1))).toEqual([{ xM: 559.3, yM: 19.3 }]);
  expect(plan.decisions[0].rule).not.toBe('overview');
  expect(plan.decisions.filter(({ rule }) => rule === 'overview').length).toBeGreaterThan(30);
  expect(plan.lengthM / Math.hypot(558.6, 18.6)).toBeLessThan(1.04);
  expect(plan.unresolvedM).toBeCloseTo(plan.lengthM);
  for (const { xM, yM, zM } of plan.route)
    expect(zM + scene.terrain.frame.datumM).toBeCloseTo(hills(xM, yM), 0.7);
});

test('a rehearsed robot walks from window to window, among rocks', async () => {
  const { pipeline, scene } = await setUp(await regionOf(1, hills));
  const start = { xM: 200, yM: 4, yawRad: 0 };
  const course = missionCourse(pipeline, scene, {
    navigator: 'tiered',
    goals: [{ xM: 240, yM: 16 }],
    deadlineS: 150,
    seed: 1,
  });
  const placement = surveyedWorld(await walkedTerrain(scene.terrain, start), start, 1);
  const controller = await loadController('blind');
  const [run] = await walkEpisodes(controller, [{ placement, course }]).finally(() => controller.dispose());
  expect(run.outcome).toBe('arrived');
  expect(run.lengthM).toBeLessThan(50);
});
