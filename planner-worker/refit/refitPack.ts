import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { clamp, logit } from '#app/geometry/scalars.ts';
import { ENERGY_WINDOW_S } from '#app/planner/energyCard.ts';
import type { Adjustment, PackCard, Platt } from '#app/planner/packCard.ts';
import type { RefitRequest, Refitted } from '#app/planner/refit.ts';
import { RefusalError } from '#app/refusal.ts';
import { reading } from '#simulator/node/files.ts';
import { calibrate, LEAST_WINDOWS, type Calibration } from '../calibration/calibrate.ts';
import type { EnergyModel } from '../packs/energy.ts';
import { loadPack, loadStoredPack } from '../packs/loadPack.ts';
import type { LegPrediction, Pack } from '../packs/pack.ts';
import { writePackFolder } from '../packs/packFolder.ts';
import { fitPlatt, type Forecast } from '../packs/platt.ts';
import { sceneAround } from '../regional/sceneAround.ts';
import { Pipeline } from '../planning/Pipeline.ts';
import type { LoggedLeg } from './loggedLegs.ts';
import { readEvidence, type Evidence } from './readEvidence.ts';

/**
 * How firmly the old pack is believed. Missions avoid risky ground, so logs say little about it: the scale, which
 * would carry a lesson from easy ground over to cliffs, is held far more firmly than the shift.
 */
const FIRMNESS: Platt = { scale: 400, shift: 2 };
/** The old times count for as much as this much walking. */
const TIME_FIRMNESS_S = 60;
const LEAST_CHANCE = 1e-4;

interface JudgedLeg extends LoggedLeg {
  predicted: LegPrediction;
}

/** Asks the pack again, since a log's own predictions may be another pack's. */
async function judgeLegs(pipeline: Pipeline, pack: Pack, legs: LoggedLeg[]): Promise<JudgedLeg[]> {
  const job = { timingsMs: {} };
  const judged: JudgedLeg[] = [];
  for (const leg of legs) {
    const { mission } = leg.briefing;
    const scene = await pipeline.scene(job, await pipeline.terrain(job, mission.terrain), {
      ...mission,
      pack,
    });
    const { survey } = await sceneAround(job, scene, leg.from);
    const [predicted] = await survey.predictLegs(leg.from, [leg.target]);
    judged.push({ ...leg, predicted });
  }
  return judged;
}

function forecast(chance: number, happened: boolean): Forecast {
  return { logit: logit(clamp(chance, LEAST_CHANCE, 1 - LEAST_CHANCE)), happened };
}

export function fitAdjustment(legs: readonly Omit<JudgedLeg, 'briefing' | 'from' | 'target'>[]): Adjustment {
  const contacts = legs.flatMap(({ predicted, contact }) =>
    contact === undefined ? [] : forecast(predicted.contact, contact),
  );
  let [tookS, predictedS] = [TIME_FIRMNESS_S, TIME_FIRMNESS_S];
  for (const { timeS, predicted } of legs) {
    if (timeS !== undefined) [tookS, predictedS] = [tookS + timeS, predictedS + predicted.timeS];
  }
  return {
    failure: fitPlatt(
      legs.map(({ predicted, arrived }) => forecast(predicted.failure, !arrived)),
      FIRMNESS,
    ),
    contact: fitPlatt(contacts, FIRMNESS),
    timeScale: tookS / predictedS,
  };
}

function onTopOf(earlier: Adjustment | undefined, later: Adjustment): Adjustment {
  if (!earlier) return later;
  const chain = (first: Platt, second: Platt): Platt => ({
    scale: second.scale * first.scale,
    shift: second.scale * first.shift + second.shift,
  });
  return {
    failure: chain(earlier.failure, later.failure),
    contact: chain(earlier.contact, later.contact),
    timeScale: earlier.timeScale * later.timeScale,
  };
}

async function refitOdds(pipeline: Pipeline, pack: Pack, runs: Evidence[]): Promise<PackCard['refit']> {
  const earlier = pack.card.refit;
  const walked = runs.filter(({ legs }) => legs.length > 0);
  if (walked.length === 0) return earlier;
  const legs = await judgeLegs(
    pipeline,
    pack,
    walked.flatMap((run) => run.legs),
  );
  const liveLogs = walked.filter(({ isLive }) => isLive).length;
  return {
    from: pack.card.name,
    liveLogs: liveLogs + (earlier?.liveLogs ?? 0),
    rehearsalLogs: walked.length - liveLogs + (earlier?.rehearsalLogs ?? 0),
    legs: legs.length + (earlier?.legs ?? 0),
    adjustment: onTopOf(earlier?.adjustment, fitAdjustment(legs)),
  };
}

/** A simulated robot is another machine, so where a real one has told its power, rehearsals are left out. */
function refitEnergy(earlier: EnergyModel, runs: Evidence[], notes: string[]): Calibration | undefined {
  const powered = runs.filter(({ windows }) => windows.length > 0);
  const live = powered.filter(({ isLive }) => isLive);
  const used = live.length > 0 ? live : powered;
  if (used.length < powered.length)
    notes.push("The energy is the real robot's alone: the rehearsals' is left out.");
  const calibration = calibrate(
    earlier,
    used.flatMap(({ windows }) => windows),
    live.length > 0 ? 'robot' : 'simulation',
  );
  if (!calibration)
    notes.push(
      `Energy needs ${LEAST_WINDOWS * ENERGY_WINDOW_S} s of steady walking on one class of surface.`,
    );
  return calibration;
}

/** Writes a copy of a pack whose probabilities, times and energy are moved towards what the logs show. */
export async function refitPack(request: RefitRequest): Promise<Refitted> {
  const { out } = request;
  if (existsSync(out) && (await reading(out, (path) => readdir(path))).length > 0) {
    throw new RefusalError('invalid-input', `${out} is not empty. Choose another folder for the new pack.`);
  }
  const [pack, stored] = [await loadPack(request.pack), await loadStoredPack(request.pack)];
  const pipeline = new Pipeline();
  const byId = new Map<string, Evidence>();
  for (const path of request.logs) {
    const evidence = await readEvidence(pipeline, path, request, pack.card.gravityMps2);
    byId.set(evidence.id, evidence);
  }
  const runs = [...byId.values()];
  const notes = runs.flatMap((run) => run.notes);

  // The surfaces' new speeds come first, so that the times are not corrected for them twice.
  const calibration = refitEnergy(pack.energy, runs, notes);
  const energy = calibration?.model ?? pack.energy;
  const refit = await refitOdds(pipeline, { ...pack, energy }, runs);
  if (!calibration && refit === pack.card.refit)
    throw new RefusalError(
      'invalid-log',
      ['These logs hold too little to learn from, and no leg that was walked to its end.', ...notes].join(
        ' ',
      ),
    );

  const card = {
    ...pack.card,
    name: basename(resolve(out)),
    energy: calibration?.card ?? pack.card.energy,
    refit,
  };
  await writePackFolder(out, { ...stored, card, energy });
  return { card, notes };
}
