import { clamp } from '#app/geometry/scalars.ts';
import type { Random } from '#app/random.ts';
import { JOINT_COUNT } from '#app/robot/go2Body.ts';
import { FrameReader } from '#simulator/controller/frameReader.ts';
import { TICK_S, type ControllerSpec } from '#simulator/controller/spec.ts';
import type { Engine } from '#simulator/physics/engine.ts';
import { DEFAULT_FRICTION, Walker } from '#simulator/walker.ts';
import { CUT_SHORT, FINISHED, RUNNING, type Environment } from '../ppo/contracts.ts';
import { CRITIC_EXTRAS, CRITIC_FRAME } from './design.ts';
import { Lesson } from './lesson.ts';
import { walkingReward } from './reward.ts';
import { createTileKinds, type HardestGround, type TileKind } from './tiles.ts';

const MOST_FRICTION = 1.15;
const PAYLOAD_KG = [-1, 3] as const;
const NOISE_GAIN = [0.5, 4] as const;
/** Commands change at 10 Hz, as they do in a mission. */
const STEPS_PER_COMMAND = 5;
const PUSH = { chancePerCommand: 0.015, mostMps: 0.4 };
/** A kind's level settles where about two crossings in three succeed. */
const LEVEL = { first: 0.25, least: 0.1, gain: 0.006, loss: 0.012 };
/** A tile's size, as a share of its kind's level. Random commands are harder, so their tiles are easier. */
const SIZE_SHARE = { crossing: [0.7, 1], roaming: [0.1, 0.7] } as const;

interface Episode {
  kind: number;
  lesson: Lesson;
  steps: number;
  /** What the critic is told besides its frame. */
  extras: number[];
}

export interface WalkingOptions {
  count: number;
  gravityMps2: number;
  hardest: HardestGround;
}

/** Robots on tiles that grow harder, kind by kind, as the policy learns to cross them. */
export class WalkingEnvironment implements Environment {
  readonly count: number;
  readonly observations: Float32Array;
  readonly rewards: Float32Array;
  readonly ends: Uint8Array;
  readonly kinds: TileKind[];
  /** For each kind, the share of its hardest size that the policy has reached. */
  readonly levels: Float64Array;
  private readonly walkers: Walker[];
  private readonly episodes: Episode[] = [];
  private readonly criticReader = new FrameReader(CRITIC_FRAME);
  private readonly rowSize: number;

  constructor(
    engine: Engine,
    private readonly spec: ControllerSpec,
    private readonly options: WalkingOptions,
    private random: Random,
  ) {
    this.count = options.count;
    this.rowSize = spec.inputSize + this.criticReader.size + CRITIC_EXTRAS;
    this.observations = new Float32Array(this.count * this.rowSize);
    this.rewards = new Float32Array(this.count);
    this.ends = new Uint8Array(this.count);
    this.kinds = createTileKinds(options.hardest, random);
    this.levels = Float64Array.from(this.kinds, () => LEVEL.first);
    this.walkers = Array.from({ length: this.count }, () => new Walker(engine, spec));
  }

  /** Starts every episode anew, at the present levels. */
  restart(random: Random): void {
    this.random = random;
    for (let index = 0; index < this.count; index++) {
      this.begin(index);
      this.observe(index);
    }
  }

  step(actions: Float32Array): void {
    for (let index = 0; index < this.count; index++) {
      const walker = this.walkers[index];
      let actionChange = 0;
      for (let joint = 0; joint < JOINT_COUNT; joint++) {
        actionChange += (actions[index * JOINT_COUNT + joint] - walker.lastAction[joint]) ** 2;
      }
      const energyJ = walker.physics.energyJ;
      walker.act(actions, index * JOINT_COUNT);
      this.rewards[index] = walkingReward(walker, actionChange, (walker.physics.energyJ - energyJ) / TICK_S);
      this.ends[index] = walker.fault ? FINISHED : this.instruct(index);
      if (this.ends[index] !== RUNNING) {
        this.grade(this.episodes[index], walker);
        this.begin(index);
      }
      this.observe(index);
    }
  }

  dispose(): void {
    for (const walker of this.walkers) walker.physics.dispose();
  }

  private begin(index: number): void {
    const { random, kinds } = this;
    let pick = random.uniform();
    const kind = Math.max(
      0,
      kinds.findIndex(({ share }) => (pick -= share) < 0),
    );
    const { roaming, most, leastFriction, name } = kinds[kind];
    const lesson = new Lesson(
      random,
      random.uniform() < roaming,
      name === 'flat' ? 1 : random.uniform(0.4, 0.9),
    );
    const [least, greatest] = lesson.isRoaming ? SIZE_SHARE.roaming : SIZE_SHARE.crossing;
    const size = most * this.levels[kind] * random.uniform(least, greatest);
    const friction = random.uniform(leastFriction, MOST_FRICTION);
    const payloadKg = random.uniform(...PAYLOAD_KG);
    const walker = this.walkers[index];
    walker.place({
      ground: { heightM: kinds[kind].surface(size, random), sampleAtM: 0 },
      pose: lesson.start,
      seed: random.index(2 ** 31),
      noiseGain: random.uniform(...NOISE_GAIN),
      gravityMps2: this.options.gravityMps2,
      friction,
      payloadKg,
    });
    walker.command(lesson.command(walker.state()));
    const extras = [4 * (friction - DEFAULT_FRICTION), payloadKg / PAYLOAD_KG[1]];
    this.episodes[index] = { kind, lesson, steps: 0, extras };
  }

  /** Gives the next command when one is due, now and then with a shove. */
  private instruct(index: number): number {
    const episode = this.episodes[index];
    if (++episode.steps % STEPS_PER_COMMAND !== 0) return RUNNING;
    const walker = this.walkers[index];
    const state = walker.state();
    walker.command(episode.lesson.command(state));
    if (this.random.uniform() < PUSH.chancePerCommand) {
      for (const axis of [0, 1])
        walker.physics.views.twist[axis] += this.random.uniform(-PUSH.mostMps, PUSH.mostMps);
    }
    return episode.lesson.isOver(state) ? CUT_SHORT : RUNNING;
  }

  private grade({ kind, lesson }: Episode, walker: Walker): void {
    if (lesson.isRoaming && this.kinds[kind].roaming < 1) return;
    const change = walker.fault || lesson.isStuck ? -LEVEL.loss : LEVEL.gain;
    this.levels[kind] = clamp(this.levels[kind] + change, LEVEL.least, 1);
  }

  private observe(index: number): void {
    const { observations, criticReader } = this;
    const walker = this.walkers[index];
    const at = index * this.rowSize;
    walker.observe(observations, at);
    criticReader.read(walker, this.random, 0, observations, at + this.spec.inputSize);
    observations.set(this.episodes[index].extras, at + this.rowSize - CRITIC_EXTRAS);
  }
}
