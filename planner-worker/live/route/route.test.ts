import { describe, expect, it } from 'vitest';
import { linkSettingsSchema } from '#app/link/settings.ts';
import { cellAt } from '#app/terrain/heightGrid.ts';
import { byClass } from '#app/terrain/surfaces.ts';
import { measureSurface } from '../../ground/surface.ts';
import { geometricPack } from '../../packs/geometric/geometricPack.ts';
import { box, setUp, terrainOf, within } from '../../testing/builders.ts';
import { Site } from '../Site.ts';
import { heightMapAt } from '../testing/walk.ts';
import { edited } from './itinerary.ts';
import { livePack } from './livePack.ts';
import { Router } from './Router.ts';

const caps = linkSettingsSchema.shape.caps.parse({});
const from = { xM: 2, yM: 4, yawRad: 0 };

/** Fears nothing, is twice as fast as the rules, and has a policy of its own. */
const boldPack = (card = {}) => ({
  card: { ...geometricPack.card, name: 'bold', hardLimits: { stepM: 0.25, slopeDeg: 24 }, ...card },
  energy: {
    ...geometricPack.energy,
    standingPowerW: 90,
    surfaces: byClass(() => ({ resistance: 0.1, dragJsPerM2: 1, topSpeedMps: 3, speedShare: 1 })),
  },
  async survey(grid, surface) {
    const { priors } = await geometricPack.survey(grid, surface);
    return {
      priors: { ...priors, failure: priors.failure.map(() => 0.001), pace: priors.pace.map(() => 0.5) },
      predictLegs: async (_, targets) => targets.map(() => ({ failure: 0.001, contact: 0.9, timeS: 1 })),
      createTracker() {},
    };
  },
});

describe('the live pack', () => {
  const terrain = terrainOf(8, 8, (x) => (x > 4 ? 0.12 : 0));
  const surveyBy = (pack) => pack.survey(terrain, measureSurface(terrain, pack.card.hardLimits));
  const atKerb = 8 * cellAt(terrain, 3.9, 4);

  it('takes the worse of the chosen pack and the rules, at the speed cap, and no learned policy', async () => {
    const pack = livePack(boldPack(), caps);
    expect(pack.card.hardLimits).toEqual({ stepM: 0.16, slopeDeg: 24 });
    expect(pack.energy).toBe(geometricPack.energy);
    const survey = await surveyBy(pack);
    expect(survey.priors.failure[atKerb]).toBeGreaterThan(0.05);
    expect(survey.createTracker).toBeUndefined();
    const [leg] = await survey.predictLegs({ xM: 1, yM: 4, yawRad: 0 }, [{ xM: 2.2, yM: 4 }]);
    expect(leg).toMatchObject({ contact: 0.9, timeS: expect.closeTo(1.2 / (0.82 * 0.6), 1) });
  });

  it('trusts a thriftier energy model only if a real robot calibrated it', () => {
    const powerW = (source) => livePack(boldPack({ energy: { source } }), caps).energy.standingPowerW;
    expect([powerW('robot'), powerW('simulation')]).toEqual([90, geometricPack.energy.standingPowerW]);
  });

  it.each([
    [1, true],
    [0, false],
  ])('lets a pack refitted from %i live logs stand alone: %s', async (liveLogs, isAlone) => {
    const pack = livePack(boldPack({ refit: { liveLogs } }), caps);
    expect((await surveyBy(pack)).priors.failure[atKerb] < 0.05).toBe(isAlone);
    expect(pack.card.hardLimits.stepM).toBe(0.16);
  });
});

describe('a live route', () => {
  async function routerOn(terrain, fields) {
    const { mission, pipeline } = await setUp(terrain, { goals: [[10, 4]], ...fields });
    const pack = livePack(geometricPack, caps);
    const router = new Router(
      pipeline,
      { mission, settings: { caps }, pack },
      await Site.open(terrain, pack.card.hardLimits),
    );
    const itinerary = { goals: mission.goals, goalIndex: 0, isReturning: false };
    return {
      router,
      find: (pose = from, uncertaintyM = 0.06) => router.findWay(itinerary, pose, uncertaintyM, true),
    };
  }

  it('keeps the further from a zone the less sure the robot is', async () => {
    const { find } = await routerOn(terrainOf(12, 8), { zones: [box('keep-out', 5, -1, 7, 4.5)] });
    const berthM = async (uncertaintyM) => {
      const { route } = (await find(from, uncertaintyM)).plan;
      return Math.min(...route.filter(({ xM }) => within(xM, 5, 7)).map(({ yM }) => yM - 4.5));
    };
    expect(await berthM(0.06)).toBeLessThan(1);
    expect(await berthM(0.9)).toBeGreaterThan(0.9 + 0.155);
  });

  it('crosses high risk where it was approved, even from where another place is nearer', async () => {
    const { router, find } = await routerOn(
      terrainOf(12, 8, (x) => (x > 6 ? 0.12 : 0)),
      { goals: [[10, 7]] },
    );
    const [stretch] = (await find({ ...from, yM: 1 })).stretches;
    router.approvals.approve(stretch);
    const { plan, stretches } = await find({ ...from, yM: 7 });
    expect(stretches.map(({ approval }) => approval)).not.toContain('needed');
    const crossingM = (points) => points.find(({ xM }) => xM > 6).yM;
    expect(Math.abs(crossingM(plan.route) - crossingM(stretch.points))).toBeLessThan(1.5);
  });

  it('is not let into a zone by seeing that its ground is good', async () => {
    const { router, find } = await routerOn(terrainOf(12, 8), { zones: [box('keep-out', 3.5, -1, 4, 9)] });
    const odometryOrigin = { xM: 0, yM: 0, yawRad: 0 };
    router.seen.absorb(
      heightMapAt(() => 0, from),
      { pose: from, odometryOrigin, verticalOffsetM: 0 },
    );
    router.takeStock();
    expect(router.forbidden.closed[cellAt(router.forbidden, 3.75, 4)]).not.toBe(0);
    await expect(find()).rejects.toThrow('a zone closes');
  });
});

it('an edit leaves a goal that is visited twice still to be visited once', () => {
  const [a, b] = [1, 2].map((x) => ({ x, y: 0, name: '' }));
  const before = { goals: [a, b], goalIndex: 1, isReturning: false };
  expect(edited(before, [a, a, b]).goalIndex).toBe(1);
  expect(edited(before, [b]).goalIndex).toBe(0);
  expect(() => edited(before, [a])).toThrow('no goal');
});
