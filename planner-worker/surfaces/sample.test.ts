import { expect, test } from 'vitest';
import { distanceM } from '#app/geometry/frames.ts';
import { SHIPPED_PACKS } from '#app/mission/mission.ts';
import { SAMPLES } from '#simulator/terrain/samples.ts';
import { sampleMission } from '../dem/sampleTerrain.ts';
import { Pipeline } from '../planning/Pipeline.ts';
import { planMission } from '../planning/planMission.ts';

const LAMBDAS = [0, 0.3, 1, 4, 30];
/** Several body lengths, and a twelfth of the map. */
const CLEARLY_APART_M = 2.5;

const strayM = (from, to) =>
  Math.max(...from.route.map((point) => Math.min(...to.route.map((other) => distanceM(point, other)))));

test.each(SHIPPED_PACKS)(
  'with %s, λ takes the first sample by four clearly different routes, each for less energy',
  async (pack) => {
    const [pipeline, job] = [new Pipeline(), { timingsMs: {} }];
    const sample = sampleMission(SAMPLES[0].id);
    const plans = [];
    for (const lambda of LAMBDAS) {
      const mission = { ...sample, pack, tuning: { ...sample.tuning, lambda } };
      const { plan } = await planMission(pipeline, job, await pipeline.missionScene(job, mission), mission);
      const isNew = (earlier) => strayM(plan, earlier) > CLEARLY_APART_M && plan.energyJ < earlier.energyJ;
      if (plans.every(isNew)) plans.push(plan);
    }
    expect(plans.length).toBeGreaterThanOrEqual(4);
  },
);
