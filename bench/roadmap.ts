import { pointAlong, type MapPoint, type Pose } from '#app/geometry/frames.ts';
import { mean, quantile } from '#app/geometry/scalars.ts';
import { DEFAULT_TUNING, SHIPPED_PACKS } from '#app/mission/mission.ts';
import { createRandom, type Random } from '#app/random.ts';
import { cellAt, type HeightGrid } from '#app/terrain/heightGrid.ts';
import { printProgress } from '#main/cli/report.ts';
import { generatedTerrain } from '#planner-worker/dem/sampleTerrain.ts';
import { ALL_HEADINGS } from '#planner-worker/ground/legalMoves.ts';
import type { Judge } from '#planner-worker/navigators/roadmap/Judge.ts';
import type { Appraisal } from '#planner-worker/navigators/roadmap/objective.ts';
import {
  judgeOf,
  planWindow,
  WINDOW_SIDE_M,
  type WindowRequest,
} from '#planner-worker/navigators/roadmap/planWindow.ts';
import { finish } from '#planner-worker/navigators/roadmap/work.ts';
import { learnedMoves, type MoveModels } from '#planner-worker/packs/learned/learnedMoves.ts';
import { openMoveModels } from '#planner-worker/packs/learned/learnedPack.ts';
import { priorInputs } from '#planner-worker/packs/learned/mapFeatures.ts';
import { terrainLayers } from '#planner-worker/packs/learned/terrainLayers.ts';
import { loadStoredPack } from '#planner-worker/packs/loadPack.ts';
import { Pipeline } from '#planner-worker/planning/Pipeline.ts';
import type { Scene } from '#planner-worker/planning/scene.ts';
import type { BenchOptions, Figures } from './benchmark.ts';
import { RrtStar } from './peers/RrtStar.ts';
import { ROADMAP_MAPS, SIDE_M, wallWithGap } from './roadmapMaps.ts';

const APART_M = 4;
const PAPER_EDGES = 10_000;
/** A tree that is walled in never has that many edges. */
const MOST_SAMPLES = 20 * PAPER_EDGES;
const CENTRE = { xM: SIDE_M / 2, yM: SIDE_M / 2 };
const GAP_WIDTHS_M = [0.7, 0.8];
/** On the map's 0.1 m cells, a gap lies on a grid line or between two. */
const GAP_SOUTHS_M = [5.5, 5.6, 6.3, 6.4];

/** One pair, planned both ways. Costs are sums of the moves' prices, which is what RRT* lowers. */
interface Result {
  oursMs: number;
  cost: number;
  riskCost: number;
  rawCost: number;
  objectiveShare: number;
  /** At the paper's number of edges. */
  rrtCost: number;
  rrtMs: number;
  /** Infinity if it had not matched our cost by the cap. */
  matchMs: number;
}

function sceneOn(grid: HeightGrid, pack: string): Promise<Scene> {
  return new Pipeline().scene({ timingsMs: {} }, generatedTerrain('bench', grid), {
    pack,
    zones: [],
    tuning: DEFAULT_TUNING,
  });
}

/** With no features extracted yet, so that a plan's time includes them. */
function freshJudge(scene: Scene, models: MoveModels | undefined): Judge {
  const { terrain, surface, survey } = scene;
  const predictMoves = models && learnedMoves(models, priorInputs(terrainLayers(terrain, surface)), terrain);
  return judgeOf({ ...scene, survey: { ...survey, predictMoves } }, CENTRE);
}

/** Both ends lie in the window, with room to turn. */
function drawTrip({ ground }: Scene, random: Random): WindowRequest {
  const reachM = WINDOW_SIDE_M / 2 - 0.5;
  const isFit = ({ xM, yM }: MapPoint): boolean =>
    Math.max(Math.abs(xM - CENTRE.xM), Math.abs(yM - CENTRE.yM)) < reachM &&
    ground.turnable[cellAt(ground, xM, yM)] === ALL_HEADINGS;
  for (;;) {
    const start: Pose = {
      xM: random.uniform(0, SIDE_M),
      yM: random.uniform(0, SIDE_M),
      yawRad: random.uniform(-Math.PI, Math.PI),
    };
    const target = pointAlong(start, random.uniform(-Math.PI, Math.PI), APART_M);
    if (isFit(start) && isFit(target)) return { start, target, centre: CENTRE };
  }
}

function totalPrice(judge: Judge, { costs }: Appraisal): number {
  return costs.risk.reduce((sum, _, move) => sum + judge.price(costs, move), 0);
}

/** Grows the tree to the paper's size, and on until it matches our cost or its time is up. */
async function race(
  tree: RrtStar,
  cost: number,
  capMs: number,
): Promise<Pick<Result, 'rrtCost' | 'rrtMs' | 'matchMs'>> {
  const begunMs = performance.now();
  let atPaperSize: Pick<Result, 'rrtCost' | 'rrtMs'> | undefined;
  let matchMs = Infinity;
  for (let samples = 1; ; samples++) {
    await tree.grow();
    const tookMs = performance.now() - begunMs;
    if (matchMs === Infinity && tookMs < capMs && tree.cost <= cost) matchMs = tookMs;
    if (tree.edges >= PAPER_EDGES || samples >= MOST_SAMPLES)
      atPaperSize ??= { rrtCost: tree.cost, rrtMs: tookMs };
    if (atPaperSize && (matchMs < Infinity || tookMs >= capMs)) return { ...atPaperSize, matchMs };
  }
}

/** Nothing, if the roadmap has no path. RRT* is given the features that our plan has extracted. */
async function comparePair(
  scene: Scene,
  models: MoveModels | undefined,
  random: Random,
  capMs: number,
): Promise<Result | undefined> {
  const trip = drawTrip(scene, random);
  const begunMs = performance.now();
  const judge = freshJudge(scene, models);
  const window = await finish(planWindow(judge, trip));
  const oursMs = performance.now() - begunMs;
  if (!window) return undefined;
  const { raw, optimised } = window;
  const cost = totalPrice(judge, optimised);
  return {
    oursMs,
    cost,
    riskCost: judge.riskWeight * optimised.costs.risk.reduce((sum, risk) => sum + risk, 0),
    rawCost: totalPrice(judge, raw),
    objectiveShare: optimised.objective / raw.objective,
    ...(await race(new RrtStar(judge, trip, createRandom(random.index(2 ** 31))), cost, capMs)),
  };
}

async function passGaps(pack: string): Promise<Figures> {
  const trip = { start: { xM: 4, yM: 5, yawRad: 0 }, target: { xM: 8, yM: 7 }, centre: CENTRE };
  const figures = { gaps: 0, gapsPassed: 0, gapsPassedWithoutVague: 0 };
  for (const grid of GAP_WIDTHS_M.flatMap((widthM) =>
    GAP_SOUTHS_M.map((southM) => wallWithGap(southM, widthM)),
  )) {
    const judge = judgeOf(await sceneOn(grid, pack), CENTRE);
    figures.gaps++;
    if (await finish(planWindow(judge, trip))) figures.gapsPassed++;
    if (await finish(planWindow(judge, { ...trip, isVague: false }))) figures.gapsPassedWithoutVague++;
  }
  return figures;
}

/** As in the paper, only pairs that have a plan count. The gaps come first, and so also warm up the compiler. */
export async function run({
  pack = SHIPPED_PACKS[0],
  pairs = 60,
  cap = 60,
}: BenchOptions = {}): Promise<Figures> {
  const models = await openMoveModels(await loadStoredPack(pack));
  const gaps = await passGaps(pack);
  const maps: { name: string; scene: Scene }[] = [];
  for (const [name, build] of Object.entries(ROADMAP_MAPS))
    maps.push({ name, scene: await sceneOn(build(), pack) });

  const capMs = 1000 * cap;
  const results: Result[] = [];
  let drawn = 0;
  while (results.length < pairs) {
    const { name, scene } = maps[results.length % maps.length];
    const result = await comparePair(scene, models, createRandom(drawn++), capMs);
    if (!result) continue;
    results.push(result);
    const { cost, oursMs, rrtCost, rrtMs } = result;
    printProgress(
      `${results.length} of ${pairs}  ${name}: ${cost.toFixed(3)} in ${oursMs.toFixed(0)} ms, RRT* ${rrtCost.toFixed(3)} in ${rrtMs.toFixed(0)} ms`,
    );
  }

  const meanOf = (name: keyof Result, among = results): number => mean(among.map((result) => result[name]));
  const solved = results.filter(({ rrtCost }) => rrtCost < Infinity);
  return {
    costVsRrtStar: meanOf('cost', solved) / meanOf('rrtCost', solved),
    medianCostVsRrtStar: quantile(
      solved.map(({ cost, rrtCost }) => cost / rrtCost),
      0.5,
    ),
    speedupVsRrtStar: mean(results.map(({ matchMs }) => Math.min(matchMs, capMs))) / meanOf('oursMs'),
    riskShareOfCost: meanOf('riskCost') / meanOf('cost'),
    planMs: meanOf('oursMs'),
    slowestPlanMs: Math.max(...results.map(({ oursMs }) => oursMs)),
    rrtStarMs: meanOf('rrtMs'),
    rrtStarCapped: results.filter(({ matchMs }) => matchMs === Infinity).length,
    rrtStarUnsolved: results.length - solved.length,
    pairs,
    pairsWithoutPlan: drawn - pairs,
    hasNetwork: Number(models !== undefined),
    costVsRawPath: meanOf('cost') / meanOf('rawCost'),
    objectiveVsRawPath: meanOf('objectiveShare'),
    ...gaps,
  };
}
