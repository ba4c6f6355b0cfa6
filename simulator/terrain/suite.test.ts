import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { SAMPLE_SEED, trainingTask, UNSTRUCTURED_SUITE, type TerrainTask } from './suite.ts';

function countByClass(tasks: readonly TerrainTask[]) {
  const counts: Record<string, number> = {};
  for (const { terrainClass } of tasks) counts[terrainClass.id] = (counts[terrainClass.id] ?? 0) + 1;
  return counts;
}

const TABLE_5_COUNTS = {
  'open-rough': 4,
  'crater-detour': 5,
  'ridge-saddle': 3,
  'rubble-gaps': 4,
  'rock-clusters': 2,
  'narrow-passage': 1,
  'mixed-macro': 4,
  'moderate-risk': 2,
  'basin-rim': 2,
  'macro-cone': 3,
  switchbacks: 2,
  'annular-crater': 2,
  'multi-crater': 2,
};

describe('the unstructured suite', () => {
  it("has 36 distinct tasks with the table's counts", () => {
    expect(new Set(UNSTRUCTURED_SUITE.tasks.map(({ id }) => id)).size).toBe(36);
    expect(countByClass(UNSTRUCTURED_SUITE.tasks)).toEqual(TABLE_5_COUNTS);
  });

  // Every published figure was measured on these maps. If this fails, undo the change: do not renew the digest.
  it('is frozen, to the millimetre', () => {
    const toThousandths = (value: number) => Math.round(value * 1000);
    const digest = createHash('sha256').update(`${UNSTRUCTURED_SUITE.limitS}`);
    for (const task of UNSTRUCTURED_SUITE.tasks) {
      const { surface, grid, start, goal, referenceRoute } = task.build();
      const positions = [start, goal, ...referenceRoute].flatMap(({ xM, yM }) => [xM, yM]);
      digest.update(task.id).update(Int32Array.from([start.yawRad, ...positions], toThousandths));
      for (const { heightsM } of [surface, grid]) digest.update(new Int32Array(heightsM.map(toThousandths)));
    }
    expect(digest.digest('hex')).toBe('6a432708ffa02544e136e005272ce6c8bfb6f0901d0777b69bfe112e48ff6ea7');
  }, 30_000);
});

describe('training maps', () => {
  it("come in the suite's proportions", () => {
    const tasks = Array.from({ length: 36 }, (_, index) => trainingTask(500 + index));
    expect(countByClass(tasks)).toEqual(TABLE_5_COUNTS);
  });

  it('share no seed with the suite or the samples, even as 32 bits', () => {
    const reserved = Math.max(SAMPLE_SEED, ...UNSTRUCTURED_SUITE.tasks.map(({ seed }) => seed));
    for (const index of [0, 1, 2 ** 31, 2 ** 32 - 1001]) {
      expect(trainingTask(index).seed >>> 0).toBeGreaterThan(reserved);
    }
  });

  it.each([-999, 0.5, NaN, 2 ** 32 - 1000])('have no index %d', (index) => {
    expect(() => trainingTask(index)).toThrow(/whole number below/);
  });
});
