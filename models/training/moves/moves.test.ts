import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createRandom } from '#app/random.ts';
import { createHeightGrid } from '#app/terrain/heightGrid.ts';
import { measureSurface } from '#planner-worker/ground/surface.ts';
import { ROADMAP } from '#planner-worker/navigators/roadmap/testing/places.ts';
import { geometricPack } from '#planner-worker/packs/geometric/geometricPack.ts';
import { learnedMoves } from '#planner-worker/packs/learned/learnedMoves.ts';
import { priorInputs } from '#planner-worker/packs/learned/mapFeatures.ts';
import { openModel } from '#planner-worker/packs/learned/model.ts';
import { terrainLayers } from '#planner-worker/packs/learned/terrainLayers.ts';
import { movesOf } from '#planner-worker/packs/moves.ts';
import { planMission } from '#planner-worker/planning/planMission.ts';
import { setUp, terrainOf } from '#planner-worker/testing/builders.ts';
import { collect, mapIndices, readCollected } from '../pack/collect.ts';
import { triesWanted } from './collectMoves.ts';
import { learnMoves } from './learnMoves.ts';
import { moveFeeds } from './moveFeeds.ts';
import { trainMoveNetwork } from './trainMoveNetwork.ts';

const root = mkdtempSync(join(tmpdir(), 'footfall-test-'));
const hardLimits = { stepM: 0.2, slopeDeg: 25 };
const workshop = {
  controller: 'blind',
  size: 1,
  residualSteps: 0,
  moves: 120,
  seed: 1,
  gravityMps2: 9.81,
  hardLimits,
  folder: join(root, 'whole'),
};
const quiet = () => undefined;
let learned;

beforeAll(async () => void (learned = await learnMoves(workshop, () => quiet)), 300_000);
afterAll(() => rmSync(root, { recursive: true }));

function rasterOf(heightOf, side = 40) {
  const grid = createHeightGrid({ width: side, height: side, cellM: 0.1 }, heightOf);
  return priorInputs(terrainLayers(grid, measureSurface(grid, hardLimits)));
}

const open = async ({ moveFeatures, moveCosts }) => ({
  extractor: await openModel(moveFeatures),
  head: await openModel(moveCosts),
  energyScale: 1,
});

test('a move is repeated more the less sure its outcome is', () => {
  const tries = (...timesS) => timesS.map((timeS) => ({ arrived: timeS > 0, timeS }));
  expect([tries(), tries(0.5, 0.52), tries(0, 0), tries(0.5, 1.1), tries(0.5, 0)].map(triesWanted)).toEqual([
    2, 2, 2, 6, 12,
  ]);
});

test('the card counts what was collected, and scores each head on a held-out map', async () => {
  const records = mapIndices(workshop, 'moves').flatMap(await readCollected(workshop, 'moves'));
  const { moves, tries, score, curve } = learned.card;
  expect([moves, tries]).toEqual([records.length, records.flatMap((record) => record.tries).length]);
  expect(records.every(({ from, to }) => Math.hypot(to.xM - from.xM, to.yM - from.yM) <= 0.5)).toBe(true);
  expect(score.risk.samples).toBe(80);
  expect(Math.max(score.timeRelativeMae, score.energyRelativeMae)).toBeLessThan(0.35);
  expect(curve.at(-1)).toMatchObject({ moves: 40, timeRelativeMae: score.timeRelativeMae });
});

test('a shard gives the same records, a finished job does nothing, and no moves skip the stage', async () => {
  const sharded = { ...workshop, folder: join(root, 'sharded') };
  await collect(sharded, 'moves', quiet, mapIndices(sharded, 'moves', { index: 3, count: 3 }));
  const bytesIn = ({ folder }) => readFileSync(join(folder, 'moves/2.cbor'), 'hex');
  expect(bytesIn(sharded)).toBe(bytesIn(workshop));

  const lines = [];
  expect((await learnMoves(workshop, () => (line) => lines.push(line))).card).toEqual(learned.card);
  expect(lines).toEqual([]);
  expect(await learnMoves({ ...workshop, moves: 0 }, () => quiet)).toBeUndefined();
});

test.each([1, 2, 4, 7])(
  'symmetry %i gives the inputs of the same move on ground that is really so turned',
  (symmetry) => {
    const turn = (x, y) => {
      const flipped = [symmetry & 1 ? -x : x, symmetry & 2 ? -y : y];
      return symmetry & 4 ? flipped.reverse() : flipped;
    };
    const hill = (x, y) => 0.2 * x + 0.1 * Math.sin(3 * y + x);
    const [[a, c], [b, d]] = [turn(1, 0), turn(0, 1)];
    const place = ({ xM, yM, yawRad }) => {
      const [[x, y], [cos, sin]] = [turn(xM - 2, yM - 2), turn(Math.cos(yawRad), Math.sin(yawRad))];
      return { xM: x + 2, yM: y + 2, yawRad: Math.atan2(sin, cos) };
    };
    const [from, to] = [
      { xM: 1.62, yM: 2.21, yawRad: 0.3 },
      { xM: 1.93, yM: 2.35, yawRad: 1 },
    ];
    const augmented = moveFeeds([
      { terrain: rasterOf((x, y) => hill(x - 2, y - 2)), from, to, tries: [], symmetry },
    ]);
    const terrain = rasterOf((x, y) => hill(a * (x - 2) + c * (y - 2), b * (x - 2) + d * (y - 2)));
    const real = moveFeeds([{ terrain, from: place(from), to: place(to), tries: [] }]);
    for (const name of ['patch', 'move'])
      expect(Math.max(...real[name].map((value, at) => Math.abs(value - augmented[name][at])))).toBeLessThan(
        1e-3,
      );
  },
);

test('what is learned on patches holds across the tiles of a large map, with next to no risk on level ground', async () => {
  const random = createRandom(1);
  const [level, ramp] = [rasterOf(() => 0), rasterOf((x) => 0.4 * x)];
  // Here a climb is slow, and a descent fails.
  const samples = (count, terrain) =>
    Array.from({ length: count }, () => {
      const [from, way] = [
        { xM: random.uniform(1.5, 2.5), yM: random.uniform(1.5, 2.5) },
        random.index(2) * 2 - 1,
      ];
      const yawRad = way > 0 ? 0 : Math.PI;
      const tried = {
        arrived: terrain === level || way > 0,
        timeS: terrain === level ? 0.5 : 1,
        energyJ: 100,
      };
      return {
        terrain,
        from: { ...from, yawRad },
        to: { ...from, xM: from.xM + 0.4 * way, yawRad },
        tries: [tried, tried],
      };
    });
  const mixed = (count) => [...samples(count, level), ...samples(count, ramp)];
  const place = { checkpointPath: join(root, 'made-up.cbor'), seed: 1, onProgress: quiet };
  const network = await trainMoveNetwork(
    { train: mixed(120), validation: mixed(60), level: samples(20, level) },
    place,
  );

  const predict = learnedMoves(
    await open(network),
    rasterOf((_, y) => 0.4 * Math.max(0, y - 5), 100),
    { cellM: 0.1 },
  );
  const north = (yM, way) =>
    [0, 0.4].map((along) => ({ xM: 4.02, yM: yM + way * along, yawRad: (way * Math.PI) / 2 }));
  const { timeS, risk } = await predict(movesOf([north(3.8, 1), north(7.8, 1), north(8.2, -1)]));
  expect(timeS[1] / timeS[0]).toBeGreaterThan(1.5);
  expect(risk[0]).toBeLessThan(0.001);
  expect(risk[2]).toBeGreaterThan(0.5);
});

test('the roadmap plans with the network where a pack has one', async () => {
  const terrain = terrainOf(6, 4);
  const models = await open(learned.models);
  const pack = {
    ...geometricPack,
    survey: async (grid, surface) => ({
      ...(await geometricPack.survey(grid, surface)),
      predictMoves: learnedMoves({ ...models, energyScale: 3 }, priorInputs(terrainLayers(grid, surface)), {
        cellM: 0.1,
      }),
    }),
  };
  const { pipeline, job, mission } = await setUp(terrain, { ...ROADMAP, start: [1, 2], goals: [[5, 2]] });
  const { plan, decisions } = await planMission(
    pipeline,
    job,
    await pipeline.scene(job, terrain, { ...mission, pack }),
    mission,
  );
  expect(decisions[0].roadmap.basis).toBe('network');
  expect(plan.energyJ / plan.timeS).toBeGreaterThan(400);
});
