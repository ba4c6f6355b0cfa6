import { quantile } from '#app/geometry/scalars.ts';
import { SHIPPED_PACKS, DEFAULT_TUNING, type Tuning } from '#app/mission/mission.ts';
import { createRandom, type Random } from '#app/random.ts';
import { RefusalError } from '#app/refusal.ts';
import { generatedWaypoints } from '#planner-worker/dem/sampleTerrain.ts';
import { connectingLevel } from '#planner-worker/fields/tieredFields.ts';
import { tracePath } from '#planner-worker/fields/tracePath.ts';
import { stateOf } from '#planner-worker/planning/legs.ts';
import { Pipeline } from '#planner-worker/planning/Pipeline.ts';
import { planMission } from '#planner-worker/planning/planMission.ts';
import type { Figures } from './benchmark.ts';
import { roughField } from './roughField.ts';

const SIDES_M = [24, 50];
const CHANGES = 80;

const SLIDERS: ((random: Random) => Partial<Tuning>)[] = [
  (random) => ({ lambda: 10 ** random.uniform(-2, 2) }),
  (random) => ({ highFailure: random.uniform(0.02, 0.12) }),
  (random) => ({ prohibitedFailure: random.uniform(0.25, 0.6) }),
  (random) => ({ contact: random.uniform(0.08, 0.4) }),
];

async function measure(sideM: number): Promise<Figures> {
  const pipeline = new Pipeline();
  const { scene: first, start, goal } = await roughField(pipeline, sideM, SHIPPED_PACKS[0]);
  const pose = { ...start, yawRad: 0 };
  const random = createRandom(sideM);
  const tracedMs: number[] = [];
  const plannedMs: number[] = [];
  let tuning = DEFAULT_TUNING;

  for (let change = 0; change < CHANGES; change++) {
    tuning = { ...tuning, ...SLIDERS[change % SLIDERS.length](random) };
    const job = { timingsMs: {} };
    const begunMs = performance.now();
    const scene = await pipeline.scene(job, first.terrain, { pack: first.pack.card.name, zones: [], tuning });
    const fields = await pipeline.fields(job, scene, goal, 1);
    const state = stateOf(scene.terrain, pose);
    const path = tracePath(fields[connectingLevel(fields, state, 'high') ?? 'high'], state);
    tracedMs.push(performance.now() - begunMs);
    if (path.length === 0) throw new RefusalError('no-route', 'A change of tuning left no path to time.');

    await planMission(pipeline, job, scene, generatedWaypoints(pose, [goal]));
    plannedMs.push(performance.now() - begunMs);
  }
  return {
    [`p95Ms${sideM}m`]: quantile(tracedMs, 0.95),
    [`p95WithDecisionsMs${sideM}m`]: quantile(plannedMs, 0.95),
  };
}

/** From moving a slider to all three new fields and a path down them, corner to corner. */
export async function run(): Promise<Figures> {
  const figures: Figures = {};
  for (const sideM of SIDES_M) Object.assign(figures, await measure(sideM));
  return figures;
}
