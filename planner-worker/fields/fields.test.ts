import fc from 'fast-check';
import FlatQueue from 'flatqueue';
import { describe, expect, test } from 'vitest';
import { ADMISSION_LEVELS } from '#app/planner/risk.ts';
import { createRandom } from '#app/random.ts';
import { setUp, terrainOf } from '../testing/builders.ts';
import { solveField } from './solveField.ts';
import { remainingAt, solveTieredFields, valueAt } from './tieredFields.ts';
import { bestState, pathTotals, routeTimesS, tracePath } from './tracePath.ts';

const DX = [1, 1, 0, -1, -1, -1, 0, 1];
const DY = [0, 1, 1, 1, 0, -1, -1, -1];
const SIDE = 14;

/** Independent costs, classes and blocked turns on every edge: harsher than any terrain. */
function randomNetwork(seed) {
  const random = createRandom(seed);
  const cells = SIDE * SIDE;
  const floats = (length, low, high) => Float32Array.from({ length }, () => random.uniform(low, high));
  const isInner = (x, y) => Math.min(x, y) > 0 && Math.max(x, y) < SIDE - 1;
  const admission = {
    low: new Uint8Array(cells),
    contact: new Uint8Array(cells),
    high: new Uint8Array(cells),
  };
  const lowShare = random.uniform(0.1, 0.8);
  for (let edge = 0; edge < cells * 8; edge++) {
    const [x, y, h] = [(edge >> 3) % SIDE, Math.floor((edge >> 3) / SIDE), edge & 7];
    if (!isInner(x, y) || !isInner(x + DX[h], y + DY[h])) continue;
    const rank = random.uniform() < lowShare ? 0 : random.index(8) + 1;
    ADMISSION_LEVELS.slice(rank).forEach((level) => (admission[level][edge >> 3] |= 1 << h));
  }
  const costs = {
    width: SIDE,
    height: SIDE,
    cellM: 0.1,
    // A few edges are dear enough to overflow the queue's ring.
    timeS: floats(cells * 8, 0.05, 1).map((seconds) => (seconds > 0.97 ? 300 : seconds)),
    lengthM: floats(cells * 8, 0.1, 0.2),
    energyJ: floats(cells * 8, 1, 80),
    turnS: floats(cells, 0.05, 0.6),
    standingPowerW: 70,
    cruisePowerW: 150,
  };
  const turnable = Uint8Array.from({ length: cells }, () =>
    random.uniform() < 0.7 ? 255 : random.index(256),
  );
  return { costs, admission, turnable };
}

/** Dijkstra on the paper's full 8 x 8 graph, with (high-risk centimetres, cost) compared as a pair. */
function textbook({ costs, admission, turnable }, level, { lambda, base, highRiskRule }, goal) {
  const best = Array.from({ length: costs.timeS.length }, (_, state) =>
    state >> 3 === goal ? [0, 0] : [Infinity, Infinity],
  );
  const leftSteps = (cell, from, to) => {
    let steps = 0;
    for (let h = from; h !== to; h = (h + 1) % 8, steps++) if (!(turnable[cell] & (1 << h))) return Infinity;
    return steps;
  };
  const queue = new FlatQueue();
  for (let h = 0; h < 8; h++) queue.push(goal * 8 + h, 0);
  while (queue.length > 0) {
    const state = queue.pop();
    const h = state & 7;
    const cell = (state >> 3) - DY[h] * costs.width - DX[h];
    if (!(admission[level][cell] & (1 << h))) continue;
    const isTolled = highRiskRule === 'fewest-metres' && !(admission.contact[cell] & (1 << h));
    for (let p = 0; p < 8; p++) {
      const turnS = Math.min(leftSteps(cell, p, h), leftSteps(cell, h, p)) * costs.turnS[cell];
      if (turnS === Infinity) continue;
      const baseS = base === 'time' ? costs.timeS[cell * 8 + h] + turnS : costs.lengthM[cell * 8 + h] / 0.8;
      const energyJ = costs.energyJ[cell * 8 + h] + costs.standingPowerW * turnS;
      const centimetres = best[state][0] + (isTolled ? [10, 14][h % 2] : 0);
      const cost = best[state][1] + baseS + (lambda * energyJ) / costs.cruisePowerW;
      const [knownCm, knownCost] = best[cell * 8 + p];
      if (centimetres < knownCm || (centimetres === knownCm && cost < knownCost)) {
        best[cell * 8 + p] = [centimetres, cost];
        queue.push(cell * 8 + p, centimetres * 1e7 + cost);
      }
    }
  }
  return best;
}

const tunings = fc.record({
  lambda: fc.constantFrom(0, 0.3, 1, 40),
  base: fc.constantFrom('time', 'length'),
  highRiskRule: fc.constantFrom('fewest-metres', 'cheapest'),
});
const goals = fc
  .tuple(fc.integer({ min: 1, max: SIDE - 2 }), fc.integer({ min: 1, max: SIDE - 2 }))
  .map(([x, y]) => y * SIDE + x);
const forAll = (check) =>
  fc.assert(
    fc.property(fc.nat(), tunings, goals, (seed, tuning, goal) => {
      const network = randomNetwork(seed);
      check({ network, tuning, goal, fields: solveTieredFields(network, tuning, goal) });
    }),
    { seed: 1, numRuns: 80 },
  );
const isClose = (a, b) => a === b || Math.abs(a - b) <= 1e-6 * Math.max(1, Math.min(a, b));

describe('on random graphs', () => {
  test('every level equals a textbook Dijkstra on the full 8 x 8 graph', () => {
    forAll(({ network, tuning, goal, fields }) => {
      for (const level of ADMISSION_LEVELS) {
        const wrong = textbook(network, level, tuning, goal).findIndex(([centimetres, cost], state) => {
          const { costS, highRiskM } = remainingAt(fields, state)[level];
          return !isClose(costS, cost) || (cost < Infinity && highRiskM !== centimetres / 100);
        });
        expect(wrong).toBe(-1);
      }
    });
  });

  test('J_low ≥ J_contact ≥ J_high at every state', () => {
    forAll(({ fields: { low, contact, high } }) => {
      expect(low.field.every((_, state) => valueAt(low, state) >= valueAt(contact, state))).toBe(true);
      expect(low.field.every((_, state) => valueAt(contact, state) >= valueAt(high, state))).toBe(true);
    });
  });

  test('a traced path reaches the goal at the cost that the field promises', () => {
    forAll(({ tuning, goal, fields }) => {
      for (let state = 0; state < fields.high.field.length; state += 13) {
        const path = tracePath(fields.high, state);
        const { costS } = remainingAt(fields, state).high;
        if (costS === Infinity) {
          expect(path).toEqual([]);
          continue;
        }
        const { timeS, lengthM, energyJ } = pathTotals(fields.high, path);
        expect(path.at(-1) >> 3).toBe(goal);
        expect(
          (tuning.base === 'time' ? timeS : lengthM / 0.8) + (tuning.lambda * energyJ) / 150,
        ).toBeCloseTo(costS, 2);
      }
    });
  });

  test('a search that stops early has the same value at its state', () => {
    forAll(({ goal, fields: { high } }) => {
      for (let until = 5; until < high.field.length; until += 97) {
        expect(solveField(high.graph, goal, { until })[until]).toBeCloseTo(high.field[until], 3);
      }
    });
  });

  test('the route-time layer holds true seconds, not the weighted cost', () => {
    forAll(({ fields: { contact } }) => {
      const wrong = routeTimesS(contact).findIndex((timeS, cell) => {
        const path = tracePath(contact, bestState(contact, cell));
        return path.length === 0
          ? timeS !== Infinity
          : Math.abs(timeS - pathTotals(contact, path).timeS) > 0.01;
      });
      expect(wrong).toBe(-1);
    });
  });
});

describe('on flat ground', () => {
  const costFrom = async (tuning, heading) => {
    const { scene } = await setUp(terrainOf(10, 4), { tuning });
    return solveTieredFields(scene.network, scene.tuning, 20 * 100 + 90).low.field[
      (20 * 100 + 10) * 8 + heading
    ];
  };

  test('8 m cost 10 s times 1 + λ', async () => {
    expect(await costFrom({ lambda: 0 }, 0)).toBeCloseTo(10, 4);
    expect(await costFrom({ lambda: 3 }, 0)).toBeCloseTo(40, 4);
    expect(await costFrom({ lambda: 3, base: 'length' }, 0)).toBeCloseTo(40, 4);
  });

  test('a turn costs time, and nothing when the base is length and λ is 0', async () => {
    expect(await costFrom({ lambda: 0 }, 4)).toBeCloseTo(10 + 0.36 * Math.PI, 4);
    expect(await costFrom({ lambda: 0, base: 'length' }, 4)).toBeCloseTo(10, 4);
  });
});
