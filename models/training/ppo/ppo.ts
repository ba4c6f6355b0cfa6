import { clamp } from '#app/geometry/scalars.ts';
import { createRandom, type Random } from '#app/random.ts';
import { AdamW } from '../adamW.ts';
import type { JobState } from '../checkpoint.ts';
import { compileGradients, type Feeds } from '../graph/program.ts';
import type { Agent, Environment, PpoSettings } from './contracts.ts';
import { feedName, ppoLoss } from './loss.ts';
import { Collector, type Rollout } from './rollout.ts';

const ACTOR_RATE = { first: 5e-4, least: 1e-5, most: 3e-3, change: 1.2 };
/** The actor's rate changes once the divergence is off its target by this factor. */
const DIVERGENCE_SLACK = 1.3;
const MAX_GRADIENT_NORM = 1;

export interface IterationReport {
  meanReward: number;
  divergence: number;
  valueError: number;
}

export interface Ppo {
  /** The weights, the optimisers and the counters: all that a checkpoint needs of the learner. */
  readonly state: JobState;
  /** Environment steps so far. */
  readonly samples: number;
  /** Collects one rollout and learns from it. The actor's rate adapts to move the policy by `targetDivergence`. */
  iterate(targetDivergence: number): Promise<IterationReport>;
  dispose(): Promise<void>;
}

export async function createPpo(
  environment: Environment,
  agent: Agent,
  settings: PpoSettings,
  seed: number,
): Promise<Ppo> {
  const { horizon, sequenceLength, epochs, minibatches, criticRate } = settings;
  const { count } = environment;
  if (horizon % sequenceLength !== 0)
    throw new RangeError('The horizon must be a whole number of sequences.');
  const collector = await Collector.create(environment, agent, settings);
  const { loss, divergence, valueError, actor, critic } = ppoLoss(agent, settings);
  const learner = await compileGradients(loss, [...actor, ...critic], { divergence, valueError });
  const actorOptimiser = new AdamW(actor, { maxGradientNorm: MAX_GRADIENT_NORM });
  const criticOptimiser = new AdamW(critic, { maxGradientNorm: MAX_GRADIENT_NORM });
  const iterations = new Float64Array(1);
  const actorRate = Float64Array.of(ACTOR_RATE.first);

  const rows = horizon * count;
  const sequenceStarts = Array.from({ length: rows }, (_, row) => row).filter(
    (row) => Math.floor(row / count) % sequenceLength === 0,
  );
  const batchSize = Math.floor(sequenceStarts.length / minibatches);
  const feeds: Feeds = {};

  function gather(starts: number[]): void {
    for (const [column, values] of Object.entries(collector.rollout) as [keyof Rollout, Float32Array][]) {
      const width = values.length / rows;
      for (let step = 0; step < sequenceLength; step++) {
        const feed = (feeds[feedName(column, step)] ??= new Float32Array(batchSize * width));
        starts.forEach((start, index) => {
          const from = (start + step * count) * width;
          if (width === 1) feed[index] = values[from];
          else if (width > 1) feed.set(values.subarray(from, from + width), index * width);
        });
      }
    }
  }

  async function runEpoch(random: Random): Promise<Omit<IterationReport, 'meanReward'>> {
    const order = shuffled(sequenceStarts, random);
    const report = { divergence: 0, valueError: 0 };
    for (let batch = 0; batch < minibatches; batch++) {
      gather(order.slice(batch * batchSize, (batch + 1) * batchSize));
      const { gradients, watched } = await learner.run(feeds);
      actorOptimiser.step(gradients.slice(0, actor.length), actorRate[0]);
      criticOptimiser.step(gradients.slice(actor.length), criticRate);
      report.divergence += watched.divergence[0] / minibatches;
      report.valueError += watched.valueError[0] / minibatches;
    }
    return report;
  }

  return {
    state: { ...actorOptimiser.state, ...criticOptimiser.state, iterations, actorRate },
    get samples() {
      return iterations[0] * rows;
    },
    async iterate(targetDivergence) {
      const random = createRandom(seed, iterations[0]);
      const meanReward = await collector.collect(random);
      for (let epoch = 1; epoch < epochs; epoch++) await runEpoch(random);
      const report = await runEpoch(random);
      actorRate[0] = adaptedRate(actorRate[0], report.divergence / targetDivergence);
      iterations[0]++;
      return { meanReward, ...report };
    },
    async dispose() {
      await Promise.all([collector.dispose(), learner.dispose()]);
    },
  };
}

function adaptedRate(rate: number, shareOfTarget: number): number {
  const { least, most, change } = ACTOR_RATE;
  if (shareOfTarget > DIVERGENCE_SLACK) return clamp(rate / change, least, most);
  if (shareOfTarget < 1 / DIVERGENCE_SLACK) return clamp(rate * change, least, most);
  return rate;
}

function shuffled(values: readonly number[], random: Random): number[] {
  const order = [...values];
  for (let last = order.length - 1; last > 0; last--) {
    const pick = random.index(last + 1);
    [order[last], order[pick]] = [order[pick], order[last]];
  }
  return order;
}
