import { add, clip, div, exp, min, mul, square, sub } from '../graph/arithmetic.ts';
import { mean } from '../graph/pooling.ts';
import { concat, sum } from '../graph/shaping.ts';
import { BATCH, input, parametersOf, type Parameter, type Tensor } from '../graph/tensor.ts';
import type { Agent, PpoSettings } from './contracts.ts';
import type { Rollout } from './rollout.ts';

export interface PpoLoss {
  loss: Tensor;
  /** An estimate of how far the policy has moved from the one that collected the data. */
  divergence: Tensor;
  valueError: Tensor;
  /** Weights that both use count as the actor's. */
  actor: Parameter[];
  critic: Parameter[];
}

/** The input that holds one column of a rollout, at one step of a batch of sequences. */
export function feedName(column: keyof Rollout, step: number): string {
  return `${column}@${step}`;
}

/** The clipped objective of "Proximal Policy Optimization Algorithms", unrolled over a sequence. */
export function ppoLoss(agent: Agent, { sequenceLength, clipRange, entropyBonus }: PpoSettings): PpoLoss {
  const { logSpread } = agent;
  const gains: Tensor[] = [];
  const divergences: Tensor[] = [];
  const valueErrors: Tensor[] = [];
  let memory: Tensor = input(feedName('memory', 0), [BATCH, agent.memorySize]);

  for (let step = 0; step < sequenceLength; step++) {
    const column = (name: keyof Rollout, width = 1): Tensor => input(feedName(name, step), [BATCH, width]);
    const decision = agent.step(column('observation', agent.observationSize), memory);
    if (decision.memory) memory = mul(decision.memory, column('continues'));

    const noise = div(sub(column('action', agent.actionSize), decision.mean), exp(logSpread));
    const logDensity = sub(mul(sum(square(noise), [1]), -0.5), sum(logSpread));
    const logRatio = sub(logDensity, column('logDensity'));
    const ratio = exp(logRatio);
    const advantage = column('advantage');
    gains.push(min(mul(ratio, advantage), mul(clip(ratio, 1 - clipRange, 1 + clipRange), advantage)));
    divergences.push(sub(sub(ratio, 1), logRatio));
    valueErrors.push(square(sub(decision.value, column('valueTarget'))));
  }

  const [gain, divergence, valueError] = [gains, divergences, valueErrors].map((steps) =>
    mean(concat(steps, 1)),
  );
  const actor = parametersOf(gain);
  return {
    loss: sub(valueError, add(gain, mul(sum(logSpread), entropyBonus))),
    divergence,
    valueError,
    actor,
    critic: parametersOf(valueError).filter((weights) => !actor.includes(weights)),
  };
}
