import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createRandom } from '#app/random.ts';
import { readCheckpoint, restoreState, writeCheckpoint } from '../checkpoint.ts';
import { dense, gru, lstm, perceptron } from '../graph/layers.ts';
import { parameter } from '../graph/tensor.ts';
import { FINISHED, RUNNING } from './contracts.ts';
import { createPpo } from './ppo.ts';

const COUNT = 32;
const SETTINGS = {
  horizon: 12,
  sequenceLength: 1,
  epochs: 4,
  minibatches: 2,
  discount: 0.9,
  traceDecay: 0.9,
  clipRange: 0.2,
  entropyBonus: 0,
  criticRate: 0.003,
};

/** Shows a cue of ±1 on an episode's first step, and charges for the last action's distance from it. */
function recallGame(length) {
  const cueOf = (episode) => (episode % 2 ? 1 : -1);
  let step = 0;
  const game = {
    count: COUNT,
    observations: Float32Array.from({ length: COUNT }, (_, episode) => cueOf(episode)),
    rewards: new Float32Array(COUNT),
    ends: new Uint8Array(COUNT),
    step(actions) {
      const isLast = ++step % length === 0;
      game.ends.fill(isLast ? FINISHED : RUNNING);
      game.rewards.set(actions.map((action, episode) => (isLast ? -Math.abs(action - cueOf(episode)) : 0)));
      game.observations.set(actions.map((_, episode) => (isLast ? cueOf(episode) : 0)));
    },
  };
  return game;
}

function agentOf(createCell?) {
  const random = createRandom(1);
  const cell = createCell?.('cell', 1, 8, random);
  const width = cell ? 8 : 1;
  const actor = perceptron('actor', [width, 8, 1], random, 0.01);
  const critic = dense('critic', width, 1, random, 0.01);
  return {
    observationSize: 1,
    actionSize: 1,
    memorySize: cell?.memorySize ?? 0,
    logSpread: parameter('spread', [1, 1], () => Math.log(0.3)),
    step(observation, memory) {
      const next = cell?.step(observation, memory) ?? { output: observation };
      return { mean: actor(next.output), value: critic(next.output), memory: next.memory };
    },
  };
}

/** The mean miss of an episode, after training. Guessing misses by 1. */
async function missAfterTraining(length, agent, sequenceLength) {
  const ppo = await createPpo(recallGame(length), agent, { ...SETTINGS, sequenceLength }, 1);
  for (let iteration = 0; iteration < 60; iteration++) await ppo.iterate(0.03);
  return -(await ppo.iterate(0.03)).meanReward * length;
}

test('a plain network learns to answer what it sees, but not what it saw', async () => {
  expect(await missAfterTraining(1, agentOf(), 1)).toBeLessThan(0.3);
  expect(await missAfterTraining(3, agentOf(), 1)).toBeGreaterThan(0.9);
});

test.each([gru, lstm])(
  'a recurrent network learns to remember, across the ends of episodes: %o',
  async (cell) => {
    expect(await missAfterTraining(3, agentOf(cell), 6)).toBeLessThan(0.3);
  },
);

test('a run resumed from a checkpoint ends with the same weights as one that never stopped', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'footfall-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, 'checkpoint');
  const whole = await createPpo(recallGame(1), agentOf(), SETTINGS, 1);
  for (let iteration = 0; iteration < 3; iteration++) await whole.iterate(0.03);
  await writeCheckpoint(path, 'recall', whole.state);

  const resumed = await createPpo(recallGame(1), agentOf(), SETTINGS, 1);
  restoreState(resumed.state, await readCheckpoint(path));
  for (const ppo of [whole, resumed]) await ppo.iterate(0.03);
  expect(resumed.state).toEqual(whole.state);
  expect(resumed.samples).toBe(4 * COUNT * SETTINGS.horizon);

  const other = await createPpo(recallGame(1), agentOf(gru), SETTINGS, 1);
  const checkpoint = await readCheckpoint(path);
  expect(() => restoreState(other.state, checkpoint)).toThrow('another network');
});
