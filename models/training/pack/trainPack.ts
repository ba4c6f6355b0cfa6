import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { HardLimits, PackCard } from '#app/planner/packCard.ts';
import { RefusalError } from '#app/refusal.ts';
import { GO2 } from '#app/robot/go2.ts';
import { PRIOR_ENERGY } from '#planner-worker/packs/energy.ts';
import { MANIFEST_FILE, writePackFolder } from '#planner-worker/packs/packFolder.ts';
import { loadController, type Controller } from '#simulator/controller/controller.ts';
import { createSimulation } from '#simulator/simulation.ts';
import { measureLimits } from '../controller/limits.ts';
import { buildAtlas, bySplit, type Atlas } from './atlas.ts';
import { collect, interimFolder, readCollected, type DataKind, type Shard } from './collect.ts';
import { distilPriors } from './distilPriors.ts';
import { chooseExecutor } from './executor.ts';
import { trainLegModel, type LegModel } from './trainLegModel.ts';
import { trainRouteTime } from './trainRouteTime.ts';
import { kept, keptPath, type PackJob, type Progress, type Workshop } from './workshop.ts';

const WORK_FOLDER = 'work';
const LIMIT_ROBOTS = 8;

export interface PackOptions {
  onProgress: Progress;
  /** Stops before collecting this kind of data. */
  before?: DataKind;
  /** Collects this share of the data that is due, and stops. */
  shard?: Shard;
}

async function measureHardLimits(controller: Controller, gravityMps2: number): Promise<HardLimits> {
  const simulation = await createSimulation(controller, LIMIT_ROBOTS);
  const limits = await measureLimits(simulation, gravityMps2).finally(() => simulation.dispose());
  const hardLimits = {
    stepM: Math.min(limits.stepUpM, limits.stepDownM),
    slopeDeg: Math.min(limits.slopeUpDeg, limits.slopeDownDeg),
  };
  if (hardLimits.stepM > 0 && hardLimits.slopeDeg > 0) return hardLimits;
  throw new RefusalError(
    'invalid-controller',
    `${controller.name} fails the lowest step or the gentlest slope at ${gravityMps2} m/s², so it has no ground to plan on.`,
  );
}

/** Refuses a folder whose pack the job would destroy, or whose work belongs to another job. */
async function openWorkshop(
  job: PackJob,
  controller: Controller,
  out: string,
  onProgress: Progress,
): Promise<Workshop> {
  const folder = join(resolve(out), WORK_FOLDER);
  if (existsSync(join(out, MANIFEST_FILE)) && !existsSync(keptPath(folder, 'job'))) {
    throw new RefusalError(
      'invalid-input',
      `${out} already holds a ${MANIFEST_FILE}. Choose another folder.`,
    );
  }
  const { size, residualSteps, seed, gravityMps2 } = job;
  const wanted = `controller ${controller.sha256.slice(0, 12)}, size ${size}, ${residualSteps} residual steps, seed ${seed}, gravity ${gravityMps2} m/s²`;
  const begun = await kept(folder, 'job', () => Promise.resolve(wanted));
  if (begun !== wanted) {
    throw new RefusalError(
      'invalid-input',
      `${out} holds the work of "${begun}", not of "${wanted}". Choose another folder.`,
    );
  }
  const hardLimits = await kept(folder, 'limits', () => {
    onProgress("Measuring the controller's limits");
    return measureHardLimits(controller, gravityMps2);
  });
  return { ...job, folder, hardLimits };
}

async function build(
  job: PackJob,
  controller: Controller,
  out: string,
  options: PackOptions,
): Promise<PackCard | undefined> {
  const { onProgress, before, shard } = options;
  const workshop = await openWorkshop(job, controller, out, onProgress);
  const { folder, hardLimits, gravityMps2 } = workshop;
  const stage =
    (name: string): Progress =>
    (line) =>
      onProgress(`${name}: ${line}`);
  let built: Atlas | undefined;
  const atlas = (): Atlas => (built ??= buildAtlas(workshop));

  const { residual, trial } = await kept(folder, 'executor', () =>
    chooseExecutor(controller, workshop, onProgress),
  );
  if (shard) {
    await collect(workshop, existsSync(keptPath(folder, 'interim')) ? 'routes' : 'legs', onProgress, shard);
    return undefined;
  }
  if (before === 'legs') return undefined;
  await collect(workshop, 'legs', onProgress);
  const legsByMap = await readCollected(workshop, 'legs');
  const legModel = (name: 'legs' | 'legsWithHistory', label: string): Promise<LegModel> =>
    kept(folder, name, () => {
      const samples = bySplit(atlas(), ({ mapIndex, layers }) =>
        legsByMap[mapIndex].map((record) => ({ ...record, layers })),
      );
      return trainLegModel(workshop, samples, name, stage(label));
    });
  const legs = await legModel('legs', 'Local model');
  const priors = await kept(folder, 'priors', () =>
    distilPriors(workshop, atlas(), legs.model, stage('Priors')),
  );

  const card: PackCard = {
    name: basename(resolve(out)),
    basis: 'measurement',
    summary: `Learned in simulation from closed-loop runs of the controller "${controller.name}". It says nothing of other controllers, a real Go2's own included.`,
    hardLimits,
    gravityMps2,
    controller: { name: controller.name, sha256: controller.sha256 },
  };
  const energy = { ...PRIOR_ENERGY, weightN: GO2.massKg * gravityMps2 };
  const models = { legs: legs.model, priors: priors.model, residual };
  await kept(folder, 'interim', () =>
    writePackFolder(interimFolder(workshop), { card, energy, models }).then(() => true),
  );
  if (before === 'routes') return undefined;
  await collect(workshop, 'routes', onProgress);
  const routeTime = await kept(folder, 'routeTime', async () => {
    const data = { priorModel: priors.model, routesByMap: await readCollected(workshop, 'routes') };
    return trainRouteTime(workshop, atlas(), data, stage('Route time'));
  });
  const withHistory = await legModel('legsWithHistory', 'Local model with history');

  card.training = {
    executor: residual ? 'residual' : 'reference',
    trial,
    executions: legsByMap.flat().length,
    accuracy: {
      legs: legs.score,
      openLegs: legs.openScore,
      legsWithHistory: withHistory.score,
      priorClasses: priors.classes,
      routes: routeTime.score,
    },
  };
  await writePackFolder(out, {
    card,
    energy,
    models: { ...models, routeTime: routeTime.model, legsWithHistory: withHistory.model },
  });
  return card;
}

/**
 * Builds a pack for a controller in `out`, and gives its card unless told to stop early. Every stage keeps its
 * result in `out/work`, so the same job resumes there.
 */
export async function trainPack(
  job: PackJob,
  out: string,
  options: PackOptions,
): Promise<PackCard | undefined> {
  const controller = await loadController(job.controller);
  try {
    return await build(job, controller, out, options);
  } finally {
    await controller.dispose();
  }
}
