import type { Random } from '#app/random.ts';
import { PATCH_CHANNELS, type PatchShape } from '#planner-worker/packs/learned/patches.ts';
import {
  ACTION_SIZE,
  FORWARD_PATCH,
  GOAL_PATCH,
  LSTM_WIDTH,
  OBSERVATION_SIZE,
  STATE_SIZE,
} from '#planner-worker/packs/learned/residual.ts';
import { elu } from '../graph/arithmetic.ts';
import { encodeModel } from '../graph/encode.ts';
import { convolution, dense, lstm, perceptron, type Cell, type Layer } from '../graph/layers.ts';
import { concat, reshape, slice } from '../graph/shaping.ts';
import { BATCH, input, parameter } from '../graph/tensor.ts';
import type { Agent } from '../ppo/contracts.ts';

const WIDTHS = { state: [48, 32], terrain: [12, 16], features: 32, fusion: 64, head: 64 };
const FIRST_SPREAD = 0.35;
/** An untrained policy then corrects almost nothing, and so starts as the reference tracker. */
const FIRST_ACTION_GAIN = 0.01;
const MEMORY_SIZE = 2 * LSTM_WIDTH;

function patchEncoder(name: string, { rows, columns }: PatchShape, random: Random): Layer {
  const widths = [PATCH_CHANNELS, ...WIDTHS.terrain];
  const layers = WIDTHS.terrain.map((to, index) =>
    convolution(`${name}.${index}`, widths[index], to, random, { stride: 2 }),
  );
  const shrunk = (length: number): number => Math.ceil(length / 2 ** layers.length);
  const flatSize = widths[layers.length] * shrunk(rows) * shrunk(columns);
  const project = dense(`${name}.project`, flatSize, WIDTHS.features, random);
  return (flat) => {
    const image = layers.reduce(
      (x, layer) => elu(layer(x)),
      reshape(flat, [BATCH, PATCH_CHANNELS, rows, columns]),
    );
    return elu(project(reshape(image, [BATCH, flatSize])));
  };
}

/** Three encoders, a fusion layer, an LSTM and a head. The policy and the critic each have their own. */
function recurrentNetwork(name: string, outputs: number, outputGain: number, random: Random): Cell {
  const state = perceptron(`${name}.state`, [STATE_SIZE, ...WIDTHS.state], random);
  const forward = patchEncoder(`${name}.forward`, FORWARD_PATCH, random);
  const toGoal = patchEncoder(`${name}.goal`, GOAL_PATCH, random);
  const fuse = dense(`${name}.fuse`, WIDTHS.state[1] + 2 * WIDTHS.features, WIDTHS.fusion, random);
  const cell = lstm(`${name}.lstm`, WIDTHS.fusion, LSTM_WIDTH, random);
  const head = perceptron(`${name}.head`, [LSTM_WIDTH, WIDTHS.head, outputs], random, outputGain);
  const forwardEnd = STATE_SIZE + PATCH_CHANNELS * FORWARD_PATCH.rows * FORWARD_PATCH.columns;
  return {
    memorySize: MEMORY_SIZE,
    step(observation, memory) {
      const features = [
        elu(state(slice(observation, 1, 0, STATE_SIZE))),
        forward(slice(observation, 1, STATE_SIZE, forwardEnd)),
        toGoal(slice(observation, 1, forwardEnd, OBSERVATION_SIZE)),
      ];
      const next = cell.step(elu(fuse(concat(features, 1))), memory);
      return { output: head(next.output), memory: next.memory };
    },
  };
}

export function createResidualAgent(random: Random): Agent & { exportPolicy(): Uint8Array } {
  const policy = recurrentNetwork('policy', ACTION_SIZE, FIRST_ACTION_GAIN, random);
  const critic = recurrentNetwork('critic', 1, 1, random);
  return {
    observationSize: OBSERVATION_SIZE,
    actionSize: ACTION_SIZE,
    memorySize: 2 * MEMORY_SIZE,
    logSpread: parameter('policy.logSpread', [1, ACTION_SIZE], () => Math.log(FIRST_SPREAD)),
    step(observation, memory) {
      const acting = policy.step(observation, slice(memory, 1, 0, MEMORY_SIZE));
      const judging = critic.step(observation, slice(memory, 1, MEMORY_SIZE, 2 * MEMORY_SIZE));
      return {
        mean: acting.output,
        value: judging.output,
        memory: concat([acting.memory, judging.memory], 1),
      };
    },
    exportPolicy() {
      const { output, memory } = policy.step(
        input('observation', [BATCH, OBSERVATION_SIZE]),
        input('memory', [BATCH, MEMORY_SIZE]),
      );
      return encodeModel({ action: output, nextMemory: memory });
    },
  };
}
