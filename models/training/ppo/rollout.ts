import type { Random } from '#app/random.ts';
import { compile, type Program } from '../graph/program.ts';
import { BATCH, constant, input } from '../graph/tensor.ts';
import { CUT_SHORT, RUNNING, type Agent, type Environment, type PpoSettings } from './contracts.ts';

/** Experience, with a row for each step of each episode: row `step * count + episode`. */
export interface Rollout {
  observation: Float32Array;
  /** As it was before the step. */
  memory: Float32Array;
  action: Float32Array;
  /** Without the constant term, which cancels in every ratio. */
  logDensity: Float32Array;
  /** 0 where the episode ended with this step, and otherwise 1. */
  continues: Float32Array;
  advantage: Float32Array;
  valueTarget: Float32Array;
}

type Decision = Record<'mean' | 'value' | 'logSpread' | 'nextMemory', Float32Array>;

/** Runs the policy, with its exploration noise, in an environment. */
export class Collector {
  readonly rollout: Rollout;
  private readonly memory: Float32Array;
  private readonly rewards: Float32Array;
  private readonly values: Float32Array;

  private constructor(
    private readonly policy: Program<Decision>,
    private readonly environment: Environment,
    private readonly agent: Agent,
    private readonly settings: PpoSettings,
  ) {
    const column = (width = 1): Float32Array =>
      new Float32Array(settings.horizon * environment.count * width);
    this.rollout = {
      observation: column(agent.observationSize),
      memory: column(agent.memorySize),
      action: column(agent.actionSize),
      logDensity: column(),
      continues: column(),
      advantage: column(),
      valueTarget: column(),
    };
    this.rewards = column();
    this.values = new Float32Array((settings.horizon + 1) * environment.count);
    this.memory = new Float32Array(environment.count * agent.memorySize);
  }

  static async create(environment: Environment, agent: Agent, settings: PpoSettings): Promise<Collector> {
    const { mean, value, memory } = agent.step(
      input('observation', [BATCH, agent.observationSize]),
      input('memory', [BATCH, agent.memorySize]),
    );
    const policy = await compile({
      mean,
      value,
      logSpread: agent.logSpread,
      nextMemory: memory ?? constant([]),
    });
    return new Collector(policy, environment, agent, settings);
  }

  /** Refills `rollout`, and gives the mean reward of a step. */
  async collect(random: Random): Promise<number> {
    const { environment, rollout, memory } = this;
    const { count } = environment;
    const { actionSize, memorySize, observationSize } = this.agent;
    let totalReward = 0;
    for (let first = 0; ; first += count) {
      const decision = await this.policy.run({ observation: environment.observations, memory });
      this.values.set(decision.value, first);
      if (first === this.rewards.length) break;

      rollout.observation.set(environment.observations, first * observationSize);
      rollout.memory.set(memory, first * memorySize);
      this.sampleActions(decision, first, random);
      await environment.step(rollout.action.subarray(first * actionSize, (first + count) * actionSize));
      memory.set(decision.nextMemory);
      environment.ends.forEach((end, episode) => {
        const unearned = end === CUT_SHORT ? this.settings.discount * decision.value[episode] : 0;
        totalReward += environment.rewards[episode];
        this.rewards[first + episode] = environment.rewards[episode] + unearned;
        rollout.continues[first + episode] = Number(end === RUNNING);
        if (end !== RUNNING) memory.fill(0, episode * memorySize, (episode + 1) * memorySize);
      });
    }
    this.estimateAdvantages();
    return totalReward / this.rewards.length;
  }

  dispose(): Promise<void> {
    return this.policy.dispose();
  }

  private sampleActions({ mean, logSpread }: Decision, first: number, random: Random): void {
    const { actionSize } = this.agent;
    const spread = logSpread.map(Math.exp);
    for (let episode = 0; episode < this.environment.count; episode++) {
      let logDensity = 0;
      for (let axis = 0; axis < actionSize; axis++) {
        const noise = random.normal();
        const action = mean[episode * actionSize + axis] + spread[axis] * noise;
        this.rollout.action[(first + episode) * actionSize + axis] = action;
        logDensity -= 0.5 * noise * noise + logSpread[axis];
      }
      this.rollout.logDensity[first + episode] = logDensity;
    }
  }

  /** Generalised advantage estimation, then scaled to a mean of 0 and a variance of 1. */
  private estimateAdvantages(): void {
    const { rewards, values } = this;
    const { advantage, valueTarget, continues } = this.rollout;
    const { count } = this.environment;
    const { discount, traceDecay } = this.settings;
    for (let row = rewards.length - 1; row >= 0; row--) {
      const later = row + count < rewards.length ? advantage[row + count] : 0;
      const future = discount * continues[row] * (values[row + count] + traceDecay * later);
      valueTarget[row] = rewards[row] + future;
      advantage[row] = valueTarget[row] - values[row];
    }
    const mean = advantage.reduce((total, value) => total + value, 0) / advantage.length;
    const variance = advantage.reduce((total, value) => total + (value - mean) ** 2, 0) / advantage.length;
    advantage.set(advantage.map((value) => (value - mean) / (Math.sqrt(variance) || 1)));
  }
}
