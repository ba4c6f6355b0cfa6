import { join } from 'node:path';
import type { MoveCard, MoveScore } from '#app/planner/packCard.ts';
import { pointAlong } from '#app/geometry/frames.ts';
import { CRUISE_SPEED_MPS } from '#app/robot/go2.ts';
import { createRandom } from '#app/random.ts';
import { PLANNING_CELL_M } from '#app/terrain/heightGrid.ts';
import { learnedMoves, type MoveModels } from '#planner-worker/packs/learned/learnedMoves.ts';
import { openModel } from '#planner-worker/packs/learned/model.ts';
import { movesOf } from '#planner-worker/packs/moves.ts';
import type { StoredPack } from '#planner-worker/packs/packFolder.ts';
import { collect, mapIndices, readCollected } from '../pack/collect.ts';
import { relativeMae, scoreProbabilities, type Paired } from '../pack/scores.ts';
import type { StageName } from '../pack/stages.ts';
import { splitOf, type Split } from '../pack/trainingMaps.ts';
import { kept, keptPath, type Progress, type Workshop } from '../pack/workshop.ts';
import { MOVES_PER_MAP, TRIES } from './collectMoves.ts';
import { drawMove } from './drawMove.ts';
import { meanOnArrival, type MoveSample } from './moveFeeds.ts';
import { moveMap } from './moveMaps.ts';
import { trainMoveNetwork, type MoveNetwork } from './trainMoveNetwork.ts';

/** The learning curve: a network is learned afresh from each of these shares of the training maps. */
const CURVE_SHARES = [1 / 16, 1 / 4, 1];
/** Past any map that is collected on. */
const LEVEL_MAPS = { first: 5_000_000, count: 25 };
/** What most moves of a path are like. */
const USUAL_MOVE_M = 0.45;

export interface LearnedMoves {
  models: Pick<StoredPack['models'], 'moveFeatures' | 'moveCosts'>;
  card: MoveCard;
}

function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** By map. */
function levelMoves({ hardLimits }: Workshop): MoveSample[][] {
  return Array.from({ length: LEVEL_MAPS.count }, (_, index) => {
    const map = moveMap(LEVEL_MAPS.first + index, hardLimits, 'level');
    const random = createRandom(index);
    const moves = Array.from({ length: MOVES_PER_MAP }, () => drawMove(map, random) ?? []).flat();
    return moves.map((move) => ({ ...move, terrain: map.terrain, tries: [] }));
  });
}

async function openNetwork({ moveFeatures, moveCosts }: MoveNetwork): Promise<MoveModels> {
  return { extractor: await openModel(moveFeatures), head: await openModel(moveCosts), energyScale: 1 };
}

async function cruisePowerW(models: MoveModels, level: readonly MoveSample[][]): Promise<number> {
  const energiesJ: number[] = [];
  for (const samples of level.filter(({ length }) => length > 0)) {
    const ahead = movesOf(
      samples.map(({ from }) => [from, { ...from, ...pointAlong(from, from.yawRad, USUAL_MOVE_M) }]),
    );
    energiesJ.push(
      ...(await learnedMoves(models, samples[0].terrain, { cellM: PLANNING_CELL_M })(ahead)).energyJ,
    );
  }
  return (total(energiesJ) / energiesJ.length) * (CRUISE_SPEED_MPS / USUAL_MOVE_M);
}

/** Scores the models as they are stored, through the code that plans with them. */
async function scoreMoves(models: MoveModels, maps: readonly MoveSample[][]): Promise<MoveScore> {
  const pairs: Record<'energyJ' | 'timeS' | 'risk', Paired[]> = { energyJ: [], timeS: [], risk: [] };
  for (const samples of maps) {
    const costs = await learnedMoves(models, samples[0].terrain, { cellM: PLANNING_CELL_M })(
      movesOf(samples.map(({ from, to }) => [from, to])),
    );
    samples.forEach(({ tries }, move) => {
      // Only the first tries are a fair sample.
      for (const { arrived } of tries.slice(0, TRIES.first))
        pairs.risk.push({ predicted: costs.risk[move], observed: Number(!arrived) });
      if (!tries.some(({ arrived }) => arrived)) return;
      for (const figure of ['energyJ', 'timeS'] as const)
        pairs[figure].push({ predicted: costs[figure][move], observed: meanOnArrival(tries, figure) });
    });
  }
  return {
    energyRelativeMae: relativeMae(pairs.energyJ),
    timeRelativeMae: relativeMae(pairs.timeS),
    risk: scoreProbabilities(pairs.risk),
  };
}

async function trainAndScore(
  workshop: Workshop,
  folder: string,
  onProgress: Progress,
): Promise<LearnedMoves> {
  const recordsOn = await readCollected(workshop, 'moves');
  const maps: Record<Split, MoveSample[][]> = { train: [], validation: [], test: [] };
  for (const mapIndex of mapIndices(workshop, 'moves').filter((index) => recordsOn(index).length > 0)) {
    const { terrain } = moveMap(mapIndex, workshop.hardLimits);
    maps[splitOf(mapIndex)].push(recordsOn(mapIndex).map((record) => ({ ...record, terrain })));
  }
  const [validation, level] = [maps.validation.flat(), levelMoves(workshop)];
  const counts = [...new Set(CURVE_SHARES.map((share) => Math.ceil(share * maps.train.length)))];

  const points: { moves: number; network: MoveNetwork; score: MoveScore }[] = [];
  for (const [point, count] of counts.entries()) {
    const train = maps.train.slice(0, count).flat();
    const network = await kept(folder, String(count), () =>
      trainMoveNetwork(
        { train, validation, level: level.flat() },
        {
          checkpointPath: keptPath(folder, `${count}.checkpoint`),
          seed: workshop.seed,
          onProgress: (line, share) =>
            onProgress(
              `from ${train.length} moves, ${line}`,
              (total(counts.slice(0, point)) + share * count) / total(counts),
            ),
        },
      ),
    );
    points.push({
      moves: train.length,
      network,
      score: await scoreMoves(await openNetwork(network), maps.test),
    });
  }

  const { network, score } = points[points.length - 1];
  const { riskFloor, ...models } = network;
  const all = Object.values(maps).flat(2);
  const card: MoveCard = {
    moves: all.length,
    tries: all.reduce((sum, { tries }) => sum + tries.length, 0),
    riskFloor,
    cruisePowerW: await cruisePowerW(await openNetwork(network), level),
    score,
    curve: points.map(({ moves, score: { risk, ...errors } }) => ({
      moves,
      ...errors,
      riskBrierOverConstant: risk.brierOverConstant,
    })),
  };
  return { models, card };
}

/**
 * Collects what moves are missing, and learns the motion-cost network. Each amount keeps its network apart, so a
 * folder can be given another amount later. Nothing, for a job that wants no moves.
 */
export async function learnMoves(
  workshop: Workshop,
  stage: (name: StageName) => Progress,
): Promise<LearnedMoves | undefined> {
  const mapCount = mapIndices(workshop, 'moves').length;
  if (mapCount === 0) return undefined;
  await collect(workshop, 'moves', stage('Moves'));
  const folder = join(workshop.folder, `moveNetwork-${mapCount}`);
  return kept(folder, 'learned', () => trainAndScore(workshop, folder, stage('Motion costs')));
}
