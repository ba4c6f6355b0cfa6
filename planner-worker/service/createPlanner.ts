import { stopsOf, type Mission } from '#app/mission/mission.ts';
import type { PlannerCalls, PlannerEvents } from '#app/planner/calls.ts';
import type { Frontier, Plan } from '#app/planner/plan.ts';
import { RefusalError } from '#app/refusal.ts';
import { SAMPLES } from '#simulator/terrain/samples.ts';
import { withRaisedLambda } from '../battery/raiseLambda.ts';
import { sampleMission } from '../dem/sampleTerrain.ts';
import { frontierProblem } from '../frontier/frontierProblem.ts';
import { FrontierThread } from '../frontier/FrontierThread.ts';
import { loadPack } from '../packs/loadPack.ts';
import { bestOrder } from '../planning/ordering/bestOrder.ts';
import { Pipeline } from '../planning/Pipeline.ts';
import { planMission, type ExplainedPlan } from '../planning/planMission.ts';
import type { Job } from '../planning/Stage.ts';
import { withProvedPasses } from '../regional/overviewWays.ts';
import type { Planned } from '../rehearsal/rehearse.ts';
import { answering } from './answering.ts';
import { computeLayer } from './computeLayer.ts';
import { exchangeCalls } from './exchangeCalls.ts';
import { logCalls } from './logCalls.ts';
import { mapCalls } from './mapCalls.ts';
import { planAlternatives } from './planAlternatives.ts';
import { rehearsalCalls } from './rehearsalCalls.ts';

export interface Planner {
  calls: PlannerCalls;
  dispose(): Promise<void>;
}

/** The planner behind every host. */
export function createPlanner(events: PlannerEvents): Planner {
  const pipeline = new Pipeline();
  const frontiers = new FrontierThread((frontier) => events.frontierProgress(frontier));
  const onStage = (label: string): void => events.progress(label);
  let latest: { key: string; explained: ExplainedPlan } | undefined;

  async function explainedPlan(job: Job, given: Mission): Promise<ExplainedPlan> {
    const mission = await withRaisedLambda(pipeline, job, given);
    const scene = await pipeline.missionScene(job, mission);
    const { navigator, start, tuning } = mission;
    const key = pipeline.key([scene.network.admission], navigator, start, stopsOf(mission), tuning);
    const explained =
      latest?.key === key ? latest.explained : await planMission(pipeline, job, scene, mission);
    latest = { key, explained };
    const isRaised = tuning.lambda > given.tuning.lambda;
    return isRaised ? { ...explained, plan: { ...explained.plan, raisedLambda: tuning.lambda } } : explained;
  }

  const planOf = async (job: Job, mission: Mission): Promise<Plan> =>
    (await explainedPlan(job, mission)).plan;

  async function planned(job: Job, given: Mission): Promise<Planned> {
    const mission = await withRaisedLambda(pipeline, job, given);
    const { plan } = await explainedPlan(job, mission);
    return { mission, plan, scene: await pipeline.missionScene(job, mission) };
  }

  async function frontierOf(job: Job, mission: Mission): Promise<Frontier> {
    const problem = await frontierProblem(
      pipeline,
      job,
      await withProvedPasses(await pipeline.missionScene(job, mission), () => planOf(job, mission)),
      mission,
    );
    job.signal?.throwIfAborted();
    const { network, ...settings } = problem;
    return frontiers.trace(pipeline.key([network.admission], settings), problem);
  }

  const calls: PlannerCalls = {
    catalogue: answering('catalogue', onStage, () => ({
      samples: SAMPLES.map(({ id, name, summary }) => ({ id, name, summary })),
    })),
    sampleMission: answering('sampleMission', onStage, (_job, id) => sampleMission(id)),
    terrain: answering('terrain', onStage, (job, source) => pipeline.terrain(job, source)),
    surfaces: answering(
      'surfaces',
      onStage,
      async (job, source, layers) => (await pipeline.land(job, source, layers)).surfaces ?? null,
      // Trying a file as one more layer of surfaces must not cancel drawing the rest, nor the reverse.
      (_source, layers) => String(layers.length),
    ),
    plan: answering('plan', onStage, (job, mission) =>
      planOf({ ...job, onDraft: (line) => events.planDraft(line) }, mission),
    ),
    layer: answering(
      'layer',
      onStage,
      (job, mission, request) => computeLayer(pipeline, job, mission, request, () => planOf(job, mission)),
      (_mission, request) => request.kind,
    ),
    decision: answering('decision', onStage, async (job, mission, index) => {
      const decision = (await explainedPlan(job, mission)).decisions.at(index);
      if (!decision) throw new RefusalError('invalid-input', `The plan has no decision ${index + 1}.`);
      return decision;
    }),
    frontier: answering('frontier', onStage, frontierOf),
    bestOrder: answering('bestOrder', onStage, (job, mission) => bestOrder(pipeline, job, mission)),
    alternatives: answering('alternatives', onStage, planAlternatives),
    packCard: answering('packCard', onStage, async (_job, pack) => (await loadPack(pack)).card),
    ...exchangeCalls({ pipeline, planned, frontierOf }, onStage),
    ...rehearsalCalls(planned, events),
    ...logCalls(onStage),
    ...mapCalls(pipeline, onStage),
  };
  return {
    calls,
    async dispose() {
      await calls.cancelRehearsals();
      await frontiers.dispose();
    },
  };
}
